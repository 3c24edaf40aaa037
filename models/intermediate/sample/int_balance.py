from agelens.stats.gaps import fit_balance


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("int_sample")
    return fit_balance(sample.order("application_id").pl())
