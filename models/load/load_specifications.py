from agelens.load.specifications import load_specifications
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    seed = dbt.ref("specifications")
    stereotypes = dbt.ref("load_stereotypes")
    qualities = dbt.ref("int_qualities")
    return load_specifications(seed.pl(), study, stereotypes.pl(), qualities.pl())
