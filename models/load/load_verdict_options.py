from agelens.load.measure import load_verdict_options
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    stereotypes = dbt.ref("load_stereotypes")
    qualities = dbt.ref("int_qualities")
    return load_verdict_options(study, stereotypes.pl(), qualities.pl())
