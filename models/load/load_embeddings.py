from agelens.load.study import settings_of
from agelens.load.vectors import describe_embeddings


def model(dbt, session):
    dbt.config(materialized="cached")
    inputs = dbt.ref("load_study")
    sizes = dbt.ref("stg_embedding_sizes")
    stereotypes = dbt.ref("load_stereotypes")
    return describe_embeddings(settings_of(inputs.pl(), "vectors"), sizes.pl(), stereotypes.pl())
