"""The example's ads and callbacks, from one seed."""

import numpy as np
import polars as pl

from agelens.example import sentences
from agelens.stats.simulation import World, simulate_applications

SEED = 2019
ADS_BY_OCCUPATION = {"admin": 900, "sales": 1100, "janitor": 500, "security": 500}
GENDERS = {"admin": ["female"], "sales": ["female", "male"], "janitor": ["male"], "security": ["male"]}
CITIES = ["Northport", "Eastfield", "Southbank", "Westmoor"]
N_EMPLOYERS = 400
# Asking for physical ability lowers older applicants' log odds. Asking for technology raises everybody's, which is no
# discrimination.
WORLD = World(
    young_rate=0.26,
    older_rate=0.2,
    ad_spread=1.1,
    discrimination={"physically_able": 1.3},
    everybody={"technology": 1.2},
)


def generate() -> tuple[pl.DataFrame, pl.DataFrame]:
    random = np.random.default_rng(SEED)

    def some(options: list[str], count: int) -> list[str]:
        return [options[place] for place in random.permutation(len(options))[:count]]

    rows: list[dict[str, object]] = []
    for occupation, count in ADS_BY_OCCUPATION.items():
        for _ in range(count):
            n_physical, n_technology = (int(n) for n in random.choice(4, 2, p=[0.5, 0.15, 0.2, 0.15]))
            wishes = some(sentences.PHYSICAL, n_physical) + some(sentences.TECHNOLOGY, n_technology)
            wishes += [some(theme, 1)[0] for theme in sentences.OTHER_THEMES if random.random() < 0.35]
            wishes += some(sentences.AGE_WORDING, int(random.random() < 0.1))
            body = some(sentences.DUTIES[occupation], 5) + some(wishes, len(wishes)) + some(sentences.TERMS, 4)
            employer = int(random.integers(N_EMPLOYERS)) + 1
            rows.append(
                {
                    "ad_id": f"sim-{len(rows) + 1:04}",
                    "title": some(sentences.TITLES[occupation], 1)[0],
                    "employer": f"Simulated employer {employer}",
                    "occupation": occupation,
                    "city": CITIES[employer % len(CITIES)],
                    "text": " ".join(body),
                    "gender": some(GENDERS[occupation], 1)[0],
                    "physically_able": n_physical > 0,
                    "technology": n_technology > 0,
                }
            )
    ads = pl.DataFrame(rows)
    # The effects are planted on whether an ad was given such a sentence, so no measure is favoured.
    planted = pl.col("physically_able", "technology").cast(pl.Float64)
    wording = ads.select(planted - planted.mean())
    return ads.drop("gender", "physically_able", "technology"), simulate_applications(
        ads.select("ad_id", "gender"), wording, WORLD, random
    )
