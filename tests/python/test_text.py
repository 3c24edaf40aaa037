import re
import textwrap
import unicodedata

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agelens.build.direct import Direct
from agelens.text.clean import clean_text
from agelens.text.fold import words_of_each
from agelens.text.tokens import Tokeniser


def words(text):
    return words_of_each(pl.Series([text]))[0]


def cleaned(text):
    return clean_text(pl.Series([text], dtype=pl.String))[0]


def tokens(*texts):
    """For each text: its tokens, the stretches of text that their offsets name, and their sentences."""
    rows = Tokeniser(["the"])(list(texts)).to_pylist()
    names = {each["token_id"]: each["token"] for each in rows[0]["new_tokens"]}
    return [
        [
            (names[token_id], text[start : start + len(names[token_id])], sentence)
            for token_id, start, sentence in zip(row["token_ids"], row["start_offsets"], row["sentences"], strict=True)
        ]
        for text, row in zip(texts, rows, strict=True)
    ]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("<ul><li>mop</li><li>sweep<BR/>dust</li></ul>", "mop sweep dust"),
        ('de<b>pend</b><span style="a>b" hidden>able</span>', "dependable"),
        ("<style>p{color:red}</style>hi<script type='x'>var a</script><!-- note -->", "hi"),
        ("&amp;lt;p&amp;gt;caf&amp;eacute;&amp;nbsp;staff&amp;lt;/p&amp;gt;", "cafe staff"),
        ("APPLY&NBSP;NOW, Q&A; R&amp;D", "apply now q a r d"),
        ("lift <50 lbs with >2 years", "lift lbs with years"),
        ("<p>Write to <Hiring Manager> or <jobs@example.com></p>", "write to hiring manager or jobs example com"),
        ("<a minimum of two years> needed", "a minimum of two years needed"),
        ("no <script> is run, so read on", "no script is run so read on"),
        ("Youâ€™ll love our cafÃ©", "you ll love our cafe"),
        ("eﬃcient re\u0301sume\u0301 ＷＩＤＥ", "efficient resume wide"),
        ("<div>" * 50_000 + "deep", "deep"),
    ],
    ids=lambda value: value[:25],
)
def test_words_of_real_world_text(raw, expected):
    assert " ".join(words(cleaned(raw))) == expected


def test_tokens_keep_offsets_numbers_and_sentences():
    assert tokens("", "😀 The café: 1.5 yrs. exp.\n• 401k")[1] == [
        ("the", "The", 1),
        ("cafe", "café", 1),
        ("1.5", "1.5", 1),
        ("yrs", "yrs", 1),
        ("exp", "exp", 1),
        ("401", "401", 2),
        ("k", "k", 2),
    ]


LONG_ITEM = "Six months of work as a nursing assistant in a hospital or a care home"
PARAGRAPH = "We bake bread for forty shops every night, so we need careful people who like early hours " * 3


@pytest.mark.parametrize(
    "sentences",
    [
        ["One year req. for the job. ", "Apply! ", "Why? ", "Pay"],
        ["Knows ASP.NET and Node.js well. ", "Net pay is .5 more.", "3 shifts"],
        ["Two years of\nsales and \n3 years'\nbar work\n", "Nights"],
        ["What we ask of\n\n", "You or\n• ", "Them"],
        [textwrap.fill(PARAGRAPH, 72) + "\n", "Apply"],
        [LONG_ITEM + "\n", LONG_ITEM + "\n", PARAGRAPH],
    ],
    ids=["marks", "stops in names", "linking words", "gaps", "hard wrap", "list"],
)
def test_where_sentences_end(sentences):
    expected = [number for number, sentence in enumerate(sentences, 1) for _ in tokens(sentence)[0]]
    assert [sentence for _, _, sentence in tokens("".join(sentences))[0]] == expected


@given(st.text(st.characters(codec="utf-8", max_codepoint=0x24F, exclude_characters="&<"), max_size=40))
def test_words_follow_the_plain_definition(text):
    text = cleaned(text)
    letters = unicodedata.normalize("NFKD", re.sub(r"\W", " ", text))
    expected = re.findall("[a-z]+", re.sub("[\u0300-\u036f]", "", letters).lower())
    assert [token for token, _, _ in tokens(text)[0] if token.isalpha()] == words(text) == expected


def test_sql_cuts_a_phrase_into_the_same_words():
    latin = [chr(code) for code in (*range(1, 0x250), *range(0x1E00, 0x1F00), *range(0x2010, 0x2028))]
    characters = [each for each in latin if unicodedata.normalize("NFKD", each) == unicodedata.normalize("NFD", each)]
    characters += [chr(code) for code in (0x301, *range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F))]
    phrases = [f"Ca{character}e 2x" for character in characters]
    with Direct() as direct:
        found = direct.frame("select {{ words_of('phrase') }} from unnest(?) as phrases (phrase)", phrases)
    assert found.to_series().to_list() == [words(phrase) for phrase in phrases]


@given(st.lists(st.text("ab1.,\n é!", max_size=12), min_size=1, max_size=4))
def test_a_text_is_cut_the_same_whatever_stands_beside_it(texts):
    assert tokens(*texts) == [tokens(text)[0] for text in texts]


MARKUP = ["<b>{}</b>", "<p class='x'>{}</p>", "{}<br/>", "&lt;li&gt;{}&lt;/li&gt;", "<!-- c -->{}&nbsp;", "{}"]


@given(
    st.lists(
        st.tuples(st.sampled_from(["Café", "able", "to", "50", "lift"]), st.sampled_from(MARKUP), st.booleans()),
        max_size=8,
    )
)
def test_markup_and_case_never_change_the_words(parts):
    dressed = " ".join(markup.format(word.upper() if is_upper else word) for word, markup, is_upper in parts)
    assert words(cleaned(dressed)) == words(" ".join(word for word, _, _ in parts))


@given(
    st.lists(
        st.one_of(st.text(max_size=4), st.sampled_from(["<", ">", "&", "&#", "&#x", "9" * 5000, "<a ", "Ã", "\0"]))
    )
)
def test_any_text_is_cleaned_and_its_offsets_hold(parts):
    for token, stretch, _ in tokens(cleaned("".join(parts)))[0]:
        assert len(token) == len(stretch)
