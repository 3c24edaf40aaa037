from functools import partial

from agelens.load.ads import ad_columns
from agelens.load.applications import load_applications
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    ads = dbt.ref("load_ads")
    stereotypes = dbt.ref("load_stereotypes")
    weights = dbt.ref("load_demand_weights")
    terms = {*stereotypes.pl()["stereotype"], *weights.filter("is_own").pl()["stereotype"]}
    return load_applications(study, partial(ad_columns, ads), terms)
