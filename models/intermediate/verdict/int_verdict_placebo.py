from agelens.stats.placebo import verdict_placebo


def model(dbt, session):
    dbt.config(materialized="keyed")
    options = dbt.ref("stg_options")
    sample = dbt.ref("int_verdict_sample")
    values = dbt.ref("int_verdict_values")
    terms = dbt.ref("int_verdict_terms")
    return verdict_placebo(sample.pl(), values.pl(), terms.pl(), *options.pl().row(0))
