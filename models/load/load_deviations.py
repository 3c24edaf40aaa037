from agelens.load.plan import choices_of, load_deviations
from agelens.load.study import settings_of, study_of


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    stereotypes = dbt.ref("load_stereotypes")
    specifications = dbt.ref("specifications")
    stop_words = dbt.ref("stop_words")
    study, vectors = study_of(inputs.pl()), settings_of(inputs.pl(), "vectors")
    actual = choices_of(study, stereotypes.pl(), vectors, specifications.pl(), stop_words.pl()["word"])
    return load_deviations(study.plan, actual)
