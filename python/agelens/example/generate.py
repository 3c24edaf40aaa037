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
# Physical wording lowers older applicants' log odds. Technology wording raises everybody's, which is no discrimination.
WORLD = World(discrimination={"physically_able": 0.6}, everybody={"technology": 0.5})


def generate() -> tuple[pl.DataFrame, pl.DataFrame]:
    random = np.random.default_rng(SEED)

    def some(options: list[str], count: int) -> list[str]:
        return [options[place] for place in random.permutation(len(options))[:count]]

    rows: list[dict[str, object]] = []
    for occupation, count in ADS_BY_OCCUPATION.items():
        for _ in range(count):
            n_physical, n_technology = (int(n) for n in random.choice(4, 2, p=[0.4, 0.25, 0.2, 0.15]))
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
                    "physically_able": n_physical,
                    "technology": n_technology,
                }
            )
    ads = pl.DataFrame(rows)
    # The effects are planted on the number of such sentences, so no embedding is favoured.
    planted = pl.col("physically_able", "technology")
    wording = ads.select((planted - planted.mean()) / planted.std())
    return ads.drop("gender", "physically_able", "technology"), simulate_applications(
        ads.select("ad_id", "gender"), wording, WORLD, random
    )
