from agelens.load.wording import ad_wording


def model(dbt, session):
    dbt.config(materialized="keyed")
    applications = dbt.ref("stg_applications")
    rankings = dbt.ref("ad_rankings")
    ads = dbt.ref("stg_ads")
    return ad_wording(applications.filter("has_ad").select("ad_id", "wording").pl(), rankings, ads)
