from duckdb import ColumnExpression, ConstantExpression

from agelens.stats.cells import ad_facts
from agelens.stats.grid import fit_all


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("estimation_sample")
    specifications = dbt.ref("int_specifications")
    terms = dbt.ref("int_spec_terms")
    applications = dbt.ref("int_sample")
    applicants = applications.filter("is_paired")
    return fit_all(
        lambda spec: sample.filter(ColumnExpression("spec") == ConstantExpression(spec)).pl(),
        specifications.pl(),
        terms.pl(),
        ad_facts(applicants.pl()),
    )
