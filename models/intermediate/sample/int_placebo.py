from agelens.load.study import study_of
from agelens.stats.cells import ad_facts, terms_of
from agelens.stats.placebo import run_placebo


def model(dbt, session):
    dbt.config(materialized="cached", meta={"inputs": ["options"]})
    inputs = dbt.ref("load_study")
    sample = dbt.ref("estimation_sample")
    terms = dbt.ref("int_spec_terms")
    applicants = dbt.ref("int_paired_applicants")
    study, pairs = study_of(inputs.pl()), sample.filter("spec = 'baseline'").pl()
    facts = ad_facts(applicants.pl())
    return run_placebo(pairs, terms_of(terms.pl(), "baseline"), facts, study.placebo_shuffles, study.seed)
