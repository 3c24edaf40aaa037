from agelens.load.study import describe_vectors
from agelens.load.vectors import describe_embeddings
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    sizes = dbt.ref("stg_embedding_sizes")
    stereotypes = dbt.ref("load_stereotypes")
    files = describe_vectors(study.vectors) if study.has_text else []
    return describe_embeddings(files, sizes.pl(), stereotypes.pl())
