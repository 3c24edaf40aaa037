"""`agelens deterrence`: the paper's model as a table."""

import numpy as np
import polars as pl

from agelens.stats import deterrence as model


def deterrence(eta: float = 0.5, cost: float = 1.0) -> pl.DataFrame:
    """One row per score from 0 to 1. `cost` is the cost of applying over a young applicant's chance of an offer."""
    scores = np.linspace(0, 1, 21)
    measured, true = model.shortfalls(scores, eta, cost)
    return pl.DataFrame(
        {
            "score": scores,
            "application_rate": model.application_rate(scores, eta, cost),
            "response": model.response(scores, eta, cost),
            "response_change": model.response_change(scores, eta, cost),
            "measured_shortfall": measured,
            "true_shortfall": true,
        }
    )
