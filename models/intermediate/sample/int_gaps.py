from agelens.stats.gaps import fit_gaps


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("int_sample")
    return fit_gaps(sample.order("application_id").pl())
