from agelens.load.study import load_study


def model(dbt, session):
    dbt.config(materialized="cached")
    path = dbt.config.meta_get("study")
    return load_study(path)
