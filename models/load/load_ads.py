from agelens.load.ads import load_ads
from agelens.load.study import ad_mapping, study_of


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    stop_words = dbt.ref("stop_words")
    study = study_of(inputs.pl())
    return load_ads(study.ads, ad_mapping(study), bool(study.applications), stop_words.pl()["word"])
