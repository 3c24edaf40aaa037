from agelens.build.outputs import retire_for_new_inputs
from agelens.load.study import load_study


def model(dbt, session):
    dbt.config(materialized="cached")
    path = dbt.config.meta_get("study")
    inputs = load_study(path)
    retire_for_new_inputs(session, inputs)
    return inputs
