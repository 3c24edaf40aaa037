"""E-mail addresses and telephone numbers, hidden wherever an ad's words are shown or exported."""

import re

MASK = "•"
REACH = 100  # characters on either side of a quote, within which a contact that it cuts must end
_OTHER_SPACES = "\u00a0\u2009\u202f"  # which pages use to keep a number on one line
MAY_HOLD_ONE = rf"@|[\[(]at[\])]|(\d[-‐‑–.() {_OTHER_SPACES}]*){{7}}"  # a quick test, which passes over most texts
PHONE_DIGITS = 10  # a shorter number is hidden only if it has a local form, or follows a word such as "call"

_AT, _DOT = r"(?:@| ?[\[(]at[\])] ?)", r"(?:\.| ?[\[(]dot[\])] ?)"
_EMAIL = re.compile(rf"(?<![\w.+%-])[\w.+%'-]{{1,64}}{_AT}(?:[\w-]+{_DOT})+[^\W\d_]{{2,}}")
_DIGITS = re.compile(r"(?<![\d$£€₹₱])[+(]{0,2}\d(?:(?:\)? ?[-‐‑–.]? ?\(?)\d){6,}")
_LOCAL_NUMBER = re.compile(r"\d{3}[-.]\d{4}|[2-9]\d{3} \d{4}|0\d{8}|\(?0\d\d?\)?(?:[ -]\d{3,4}){2}|\d{3} \d{3} \d{3}")
_CALLED = re.compile(r"(?i)\b(?:call|tel|(?:tele)?phone|ph|mobile|cell|fax|text|sms|whatsapp|viber|contact)\b\D{0,25}$")
_YEAR, _DATE = r"(?:19|20)\d\d", r"\d{4}-\d\d-\d\d|\d\d?[-.]\d\d?[-.]\d{4}"
_END = rf"(?:{_YEAR}|[1-9]\d*(?:[ .]0)?00|[012]\d[03]0|\d\d?(?:\.\d\d)?)"  # a year, a round sum, an hour or an age
_OTHER_FIGURES = re.compile(
    rf"(?:(?:{_DATE}|{_YEAR}|{_END} ?[-‐‑–] ?{_END})(?:[ ()]+| ?[-‐‑–] (?=\d)|\. |$)){{1,8}}(?:\d\d?)?"
)


def masked(text: str) -> str:
    """The text with a dot for each character of a contact. Its length stays, so offsets still hold."""
    plain = re.sub(f"[{_OTHER_SPACES}]", " ", text)
    hidden = _DIGITS.sub(_unless_other_figure, _EMAIL.sub(lambda found: MASK * len(found[0]), plain))
    if plain == text:
        return hidden
    return "".join(own if shown == " " else shown for own, shown in zip(text, hidden, strict=True))


def masked_within(before: str, quote: str, after: str) -> str:
    """A quote may begin or end in the middle of a contact, which only the words around it show."""
    return masked(before + quote + after)[len(before) : len(before) + len(quote)]


def _unless_other_figure(found: re.Match[str]) -> str:
    figure = found[0]
    is_long = sum(map(str.isdigit, figure)) >= PHONE_DIGITS
    is_called = figure[0] == "+" or _CALLED.search(found.string[max(0, found.start() - 40) : found.start()])
    is_local = _LOCAL_NUMBER.fullmatch(figure) and not figure.endswith("00")
    is_phone = (is_long or is_called or is_local) and not _OTHER_FIGURES.fullmatch(figure.lstrip("("))
    return MASK * len(figure) if is_phone else figure
