from agelens.stats.cells import ad_facts, terms_of
from agelens.stats.placebo import pairs_placebo


def model(dbt, session):
    dbt.config(materialized="keyed")
    options = dbt.ref("stg_options")
    sample = dbt.ref("estimation_sample")
    terms = dbt.ref("int_spec_terms")
    applications = dbt.ref("int_sample")
    applicants = applications.filter("is_paired")
    (shuffles, seed), pairs = options.pl().row(0), sample.filter("spec = 'baseline'").pl()
    facts = ad_facts(applicants.pl())
    return pairs_placebo(pairs, terms_of(terms.pl(), "baseline"), facts, shuffles, seed)
