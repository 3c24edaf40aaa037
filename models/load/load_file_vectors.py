from agelens.load.vectors import load_file_vectors
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    return load_file_vectors(study.vectors)
