from agelens.load.stereotypes import load_stereotypes
from agelens.load.study import study_of


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    defaults = dbt.ref("default_stereotypes")
    stop_words = dbt.ref("stop_words")
    return load_stereotypes(study_of(inputs.pl()).stereotypes, defaults.pl(), stop_words.pl()["word"])
