from agelens.load.study import study_of
from agelens.load.vectors import load_file_vectors


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    return load_file_vectors(study_of(inputs.pl()).vectors)
