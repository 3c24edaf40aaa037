from agelens.load.earlier_flags import load_earlier_flags
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    return load_earlier_flags(study.earlier_flags)
