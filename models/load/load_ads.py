from agelens.load.ads import load_ads
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    stop_words = dbt.ref("stop_words")
    usual = dbt.ref("usual_columns")
    return load_ads(study, stop_words.pl()["word"], usual.pl())
