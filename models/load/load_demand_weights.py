from agelens.load.demands import load_demand_weights
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    built_in = dbt.ref("demand_weights")
    stereotypes = dbt.ref("load_stereotypes")
    return load_demand_weights(study.demands, built_in.pl(), stereotypes.pl()["stereotype"])
