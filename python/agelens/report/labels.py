"""How the terminal and the pages word the warehouse's codes, and the notices that they all carry."""

SIMULATED = "SIMULATED DATA: these callbacks describe no real employer."
NOT_LEGAL = "Scores and flags describe wording. They are not legal findings, and having none does not mean compliance."
UNSCORED = {
    "not_english": "the ad is not in English",
    "no_words": "the ad has no words",
    "too_short": "the ad has fewer than 20 trigrams",
    "too_few_known_words": "fewer than 20 of the ad's trigrams have vectors",
}
KINDS = {
    "explicit": "explicit age wording",
    "coded": "youth-coded wording",
    "lawful_minimum": "a minimum age",
    "favours_older": "wording that invites older people",
}
SEVERITIES = {
    1: "an age limit",
    2: "a word for youth",
    3: "a job only for newcomers",
    4: "an invitation to students or graduates",
    5: "other coded wording",
}
REQUIREMENTS = {
    "none": "says that none is needed",
    "low": "asks for two years at most",
    "high": "asks for more than two years",
    "unspecified": "asks for some, with no amount",
    "not_work": "mentions it only in another sense",
    "not_mentioned": "does not mention it",
    "unread": "could not be read",
}
REASONS = {
    "repeats_an_earlier_row": "the row repeats an earlier ad",
    **UNSCORED,
    "no_ad_id": "ad_id is empty",
    "no_matching_ad": "no ad has that ad_id",
    "varies_within_the_ad": "the ad's applications disagree, so their commonest value stands, or the higher of a tie",
    "no_outcome": "the outcome is unknown",
    "collinear": "it does not vary, or the groups and the other controls determine it",
    "no_weight": "the weight is 0 or unknown",
    "missing_control": "a control is unknown",
    "no_group": "the applicant's group is unknown",
    "no_cell_value": "a column that defines cells is empty",
    "no_reference_applicant": "the ad has no reference applicant to compare with",
    "no_other_applicant": "the ad has only reference applicants",
    "no_score": "the ad has no score",
    "alone_in_ad": "the ad has no other usable application",
    "no_application": "the ad had no application",
    "no_usable_application": "none of the ad's applications is in the verdict",
    "called_all_or_none": "the ad called all or none, or had one group only (its applications still count in points)",
    "commoner_outcome": "the ad had the commoner outcome (its applications still count in the fit)",
    "cell_not_fitted": "the cell's probit could not be fitted",
    "perfect_prediction": "the outcome never varies at some level of a control",
}
AGES = {"young": "under 40", "middle": "40 to 59", "old": "60 and over"}
UNTESTED = {
    "too_rare": "too few ads differ in this",
    "collinear": "the controls or other terms leave no variation",
    "one_cluster": "one cluster holds all the variation",
}


def joined(parts: list[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else "".join(parts)
