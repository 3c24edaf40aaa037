from agelens.example import example_study
from agelens.load.study import describe_inputs
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="table")
    study = dbt.config.meta_get("study")
    return describe_inputs(named_study(study or str(example_study())))
