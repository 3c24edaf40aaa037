-- Which trigrams are closest to one stereotype, over all ads?
select
    embedding,
    ngram,
    similarity,
    n_occurrences
from ngram_similarities
where ngram_size = 3 and stereotype = 'technology'
order by similarity desc, ngram asc
limit 20
