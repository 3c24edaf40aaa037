from agelens.load.vectors import load_default_vectors, stored_default_vectors
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    vocabulary = dbt.ref("stg_vocabulary")
    stereotypes = dbt.ref("load_stereotypes")
    words = [*vocabulary.filter("is_word").pl()["token"], *stereotypes.pl()["words"].explode()]
    is_whole = dbt.config.meta_get("with_whole_vocabulary", True)
    is_needed = not study.vectors and study.has_text
    earlier = stored_default_vectors(session)
    return load_default_vectors(words, is_needed=is_needed, is_whole=is_whole, earlier=earlier)
