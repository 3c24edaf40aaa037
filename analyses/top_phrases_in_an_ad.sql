-- Which trigrams give one ad its score?
select
    position,
    ngram,
    phrase_similarity(ngram, 'physically able') as similarity
from ad_ngrams
where ngram_size = 3 and ad_id = (select min(ads.ad_id) from ads)
order by similarity desc, position asc
limit 10
