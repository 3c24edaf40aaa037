"""Which texts are plainly not in English. Scores of those would measure nothing, so they get none.

It takes positive signs of another language. A bare list of skills has no English function words either.
"""

import polars as pl

# Function words that are not English words, in Spanish, Portuguese, French, Italian, German, Dutch, the Scandinavian
# languages, Polish, Czech, Romanian, Turkish, Indonesian and Tagalog.
FOREIGN = (
    "de del el en la las los para por que una un y con se su sus es al como com da das dos em na uma ou seu sua "
    "et le les des du une pour vous nous dans sur au aux avec est votre di il che della delle nel sono "
    "und der die mit für von wir sie zu den ein eine im ist oder auf het een van voor wij je met naar zijn "
    "och att som og vi til med på av är er w z oraz się dla jest v pro nebo și în pentru cu ve bir ile için "
    "dan yang untuk dengan ang ng mga sa ay"
)
ENGLISH = "the and of to with you your our are be will must have this that from or for"
SAMPLE_CHARACTERS = 4000


def is_english(texts: pl.Series) -> pl.Series:
    # Nearly every English ad passes this quick test, and is spared the rest.
    n_plain = texts.str.count_matches(" and ") + texts.str.count_matches(" the ")
    is_plain = n_plain * 500 > texts.str.len_bytes()
    places = (~is_plain).arg_true()
    text = pl.lit(texts[places].str.head(SAMPLE_CHARACTERS).str.to_lowercase())
    words = text.str.extract_all(r"\p{L}+")
    foreign, english = (words.list.filter(pl.element().is_in(some.split())) for some in (FOREIGN, ENGLISH))
    n_letters, n_words = text.str.count_matches(r"\p{L}"), words.list.len()
    is_foreign = (
        (text.str.count_matches(r"[\p{L}--\p{Latin}]") > 0.3 * n_letters)
        | (
            (foreign.list.n_unique() >= 3)
            & (foreign.list.len() > pl.max_horizontal(3 * english.list.len(), 0.08 * n_words))
        )
        | (
            (text.str.count_matches(r"[\p{Latin}--a-z]") > 0.05 * n_letters)
            & (english.list.len() < 0.02 * n_words)
            & (n_words >= 20)
        )
    )
    return is_plain.scatter(places, ~pl.select(is_foreign).to_series()) if len(places) else is_plain
