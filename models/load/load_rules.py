from agelens.load.rules import load_rules
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    built_in = dbt.ref("wording_rules")
    return load_rules(study.rules, built_in.pl()["rule"].to_list())
