"""Labelled passages as the sentence model sees them, cut by the build's own tokeniser and macros."""

from collections.abc import Collection

import numpy as np
import polars as pl
from scipy import sparse

from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import BATCH_ROWS, ROW
from agelens.training.cues import Occurrences

STEMS = "select token_id, token, {{ stem('token') }} as stem from {{ ref('stg_vocabulary') }}"
BAGS = f"""
    select distinct ad_id::integer - 1 as passage, stem
    from (select ad_id, unnest(token_ids) as token_id from {{{{ ref('stg_ads') }}}}) inner join ({STEMS}) using (token_id)
"""
FEATURES = f"""
    with stems as ({STEMS}),
    cues as (select *, token_id as cue_id from stems where stem in (select unnest(?::varchar[]))),
    contexts as (
        select ad_id::integer - 1 as passage, position, step, neighbour_id, cues.token, cues.stem
        from ({{{{ cue_contexts(ref('stg_texts'), 'cues') }}}})
        inner join cues using (cue_id)
        inner join {{{{ ref('stg_ads') }}}} using (text_key)
    )
    select passage, position, contexts.stem, case when not is_shared then contexts.stem end as cue, place, stems.stem as word
    from contexts
    inner join ({{{{ context_places() }}}}) using (step)
    inner join stems on neighbour_id = token_id
    union all
    select passage, position, stem, stem, unnest(['cue', 'word']), unnest([null, token]) from contexts where step = 1
"""


class Passages:
    def __init__(self, direct: Direct, texts: pl.Series, source: str) -> None:
        self._direct = direct
        frame = pl.DataFrame({"text": texts}).with_row_index(ROW, 1)
        direct.provide("load_ads", prepare_ads(frame.iter_slices(BATCH_ROWS), source, stop_words()))
        held = direct.frame(BAGS)
        self.stems = held["stem"].unique().sort()
        places = (held["passage"].to_numpy(), (held["stem"].rank("dense") - 1).cast(pl.Int32).to_numpy())
        self.bags = sparse.csr_array((np.ones(len(held)), places), shape=(len(texts), len(self.stems)))

    def occurrences(self, cues: Collection[str]) -> Occurrences:
        return Occurrences.of(self._direct.frame(FEATURES, list(cues)))
