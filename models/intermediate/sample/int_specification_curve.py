from agelens.stats.cells import ad_facts, terms_of
from agelens.stats.curve import STATISTICS, specification_curve


def model(dbt, session):
    dbt.config(materialized="keyed")
    sample = dbt.ref("estimation_sample")
    scores = dbt.ref("ad_scores")
    terms = dbt.ref("int_spec_terms")
    applications = dbt.ref("int_sample")
    applicants = applications.filter("is_paired")
    paired = scores.join(applicants.select("ad_id"), "ad_id", how="semi")
    paired = paired.select("ad_id", "embedding", "ngram_size", "stereotype", *(f"{name}_z" for name in STATISTICS))
    pairs = sample.filter("spec = 'baseline'").pl()
    return specification_curve(pairs, paired.pl(), terms_of(terms.pl(), "baseline"), ad_facts(applicants.pl()))
