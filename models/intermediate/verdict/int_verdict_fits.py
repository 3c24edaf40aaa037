from agelens.stats.verdict_table import fit_verdicts


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("int_verdict_sample")
    values = dbt.ref("int_verdict_values")
    terms = dbt.ref("int_verdict_terms")
    return fit_verdicts(sample.pl(), values.pl(), terms.pl())
