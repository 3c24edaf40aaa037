from agelens.load.study import study_of
from agelens.load.vectors import load_default_vectors


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    vocabulary = dbt.ref("stg_vocabulary")
    stereotypes = dbt.ref("load_stereotypes")
    words = [*vocabulary.filter("is_word").pl()["token"], *stereotypes.pl()["words"].explode()]
    return load_default_vectors(words, is_needed=not study_of(inputs.pl()).vectors)
