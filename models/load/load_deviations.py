from agelens.load.plan import choices_of, load_deviations
from agelens.load.study import describe_vectors
from agelens.study import named_study


def model(dbt, session):
    dbt.config(materialized="keyed")
    dbt.ref("load_study")
    study = named_study(dbt.config.meta_get("study"))
    stereotypes = dbt.ref("load_stereotypes")
    specifications = dbt.ref("load_specifications")
    stop_words = dbt.ref("stop_words")
    options = dbt.ref("load_verdict_options")
    weights = dbt.ref("load_demand_weights")
    measure = options.pl()["measure"].item()
    vectors = describe_vectors(study.vectors)
    actual = choices_of(
        study, stereotypes.pl(), vectors, specifications.pl(), stop_words.pl()["word"], measure, weights.pl()
    )
    return load_deviations(study.plan, actual)
