from agelens.load.ads import read_ads
from agelens.load.resume import resume_ads
from agelens.load.study import ad_mapping, study_of


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    stop_words = dbt.ref("stop_words")
    study = study_of(inputs.pl())
    batches = read_ads(study.ads, ad_mapping(study), bool(study.applications))
    return resume_ads(session, batches, study.ads.name, stop_words.pl()["word"])
