-- Which phrases give one ad its scores? For every trigram of some ads, use ad_phrases(['id', 'another id']).
select
    stereotype,
    phrase_rank,
    quote,
    similarity
from top_phrases([(select min(ads.ad_id) from ads)])
order by stereotype, phrase_rank
