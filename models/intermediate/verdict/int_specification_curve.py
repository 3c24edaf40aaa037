from duckdb import ColumnExpression, ConstantExpression

from agelens.stats.curve import specification_curve


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("int_verdict_sample")
    terms = dbt.ref("int_curve_terms")
    measures = dbt.ref("int_ad_measures")
    values = measures.join(sample.select("ad_id"), "ad_id", how="semi")
    return specification_curve(
        sample.pl(),
        terms.pl(),
        lambda name: values.filter(ColumnExpression("measure") == ConstantExpression(name)).pl(),
    )
