from agelens.load.stereotypes import load_stereotypes
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    defaults = dbt.ref("default_stereotypes")
    stop_words = dbt.ref("stop_words")
    return load_stereotypes(study.stereotypes, defaults.pl(), stop_words.pl()["word"])
