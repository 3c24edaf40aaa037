{#
    The words of a phrase as a list, for stored macros, which cannot call the tokeniser. A test holds it to
    `text/fold.py`. DuckDB cannot normalise to NFKD, so of the variant letters it knows only ligatures and full widths.
#}
{% macro words_of(phrase) -%}
    regexp_extract_all(
        translate(
            replace(replace(replace(replace(replace(replace(replace(
                strip_accents(lower({{ phrase }})),
                'ﬀ', 'ff'), 'ﬁ', 'fi'), 'ﬂ', 'fl'), 'ﬃ', 'ffi'), 'ﬄ', 'ffl'), 'ﬅ', 'st'), 'ﬆ', 'st'
            ),
            'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ',
            'abcdefghijklmnopqrstuvwxyz'
        ),
        '[a-z]+'
    )
{%- endmacro %}
