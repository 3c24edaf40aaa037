from functools import partial

from agelens.load.ads import ad_columns
from agelens.load.applications import load_applications
from agelens.load.study import study_of


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    ads = dbt.ref("load_ads")
    stereotypes = dbt.ref("load_stereotypes")
    return load_applications(study_of(inputs.pl()), partial(ad_columns, ads), stereotypes.pl()["stereotype"])
