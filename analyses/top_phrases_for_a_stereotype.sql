-- Which trigrams are closest to one stereotype, over all ads?
-- ngram_similarities has the other sizes and embeddings, but scores every n-gram to answer.
select * from closest_phrases('technology', 20)
