"""Tables as booktabs LaTeX that pdflatex compiles, whatever text they hold."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from pylatexenc import latexencode

from agelens.errors import printable
from agelens.report.layouts import Panel, Table

# In points, for \scriptsize in a plain 12 pt article.
LINE_WIDTH = 390
CHARACTER_WIDTH = 4.4
COLUMN_GAP = 8
LABEL_WIDTH = 95  # the least that the first column gets; longer labels wrap
HEADER_CHARACTERS = 16
WORD_SHARES = {2: [0.25, 0.75], 3: [0.22, 0.24, 0.54], 4: [0.2, 0.12, 0.2, 0.48]}
_ACCENTED = re.compile("[A-Za-z][\u0300-\u0304\u0306-\u0308\u030a\u030c\u0327]")
# After a line break, a bracket or a star would be read as its option. A bare bar would print as a dash.
_IN_TABLES = str.maketrans({"[": "{[}", "*": "{*}", "|": r"\textbar{}", "\n": " "})


def _is_in_default_fonts(character: str) -> bool:
    is_accented = ord(character) < 0x180 and _ACCENTED.fullmatch(unicodedata.normalize("NFD", character))
    return bool(character.isascii() or is_accented or character in "ßæÆøØłŁœŒ–—‘’“”…−±×²")


_COMMANDS = {
    code: command
    for code, command in latexencode.get_builtin_uni2latex_dict().items()
    if _is_in_default_fonts(chr(code))
}
_ENCODER = latexencode.UnicodeToLatexEncoder(
    conversion_rules=[latexencode.UnicodeToLatexConversionRule(latexencode.RULE_DICT, _COMMANDS | _IN_TABLES)],
    unknown_char_policy=lambda character: f"{{[}}U+{ord(character):04X}]",
    unknown_char_warning=False,
)


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """A character that would need another package, which the user's paper may not load, is shown by its number."""
    return _ENCODER.unicode_to_latex(printable(text))


def as_latex(table: Table) -> str:
    r"""For \input, with the packages booktabs and longtable. LaTeX numbers it, and \ref{tab:NAME} finds it."""
    title, label = escaped(re.sub(r"^Table \w+\. ", "", table.title)), f"tab:{table.name}"
    first, *rest = [part for panel in table.panels for part in _fitting(_with_short_headers(panel))]
    continued = rf"\caption*{{\tablename~\ref{{{label}}}, continued}} \\"
    lines = [r"% Needs \usepackage{booktabs, longtable}.", r"\begingroup\scriptsize\setlength{\tabcolsep}{4pt}"]
    lines += _longtable(first, rf"\caption{{{title}}}\label{{{label}}} \\", continued)
    for panel in rest:
        lines += [r"\addtocounter{table}{-1}", *_longtable(panel, continued, continued)]
    return "\n".join([*lines, rf"\noindent\raggedright {escaped(table.note)}\par\endgroup", ""])


def document(tables: list[Table]) -> str:
    inputs = "".join(f"\\input{{{table.name}}}\n\\clearpage\n" for table in tables)
    return (
        "\\documentclass[12pt]{article}\n\\usepackage{booktabs, longtable}\n"
        f"\\begin{{document}}\n{inputs}\\end{{document}}\n"
    )


def _with_short_headers(panel: Panel) -> Panel:
    if not panel.is_numeric:
        return panel
    header = [
        [part for line in lines for part in textwrap.wrap(line, HEADER_CHARACTERS)] or [""] for lines in panel.header
    ]
    return Panel(header, panel.rows)


def _widths(panel: Panel) -> list[float]:
    """Of each column, if nothing wraps."""
    columns = zip(panel.header, *(row for row in panel.rows if len(row) > 1), strict=True)
    return [COLUMN_GAP + CHARACTER_WIDTH * max(map(len, [*lines, *cells])) for lines, *cells in columns]


def _fitting(panel: Panel) -> Iterator[Panel]:
    """A panel that is too wide is cut in two, where the top line of its header changes nearest to the middle."""
    n_columns = len(panel.header)
    if not panel.is_numeric or n_columns <= 2 or LABEL_WIDTH + sum(_widths(panel)[1:]) <= LINE_WIDTH:
        yield panel
        return

    def how_bad(at: int) -> tuple[list[bool], float]:
        before, after = panel.header[at - 1 : at + 1]
        return [before[:depth] == after[:depth] for depth in (1, 2, 3)], abs(at - (n_columns + 1) / 2)

    cut = min(range(2, n_columns), key=how_bad)
    for kept in (slice(1, cut), slice(cut, None)):
        rows = [row[:1] + row[kept] for row in panel.rows if row[0] or any(row[kept])]
        yield from _fitting(Panel(panel.header[:1] + panel.header[kept], rows))


def _longtable(panel: Panel, caption: str, continued: str) -> list[str]:
    n_columns = len(panel.header)
    if panel.is_numeric:
        label, *others = _widths(panel)
        shares = [min(label + COLUMN_GAP, LINE_WIDTH - sum(others)) / LINE_WIDTH]
    else:
        shares = WORD_SHARES[n_columns]
    columns = [rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}" for share in shares]
    columns += "c" * (n_columns - len(shares))

    def line(cells: list[str]) -> str:
        if len(cells) == 1:
            return rf"\addlinespace[2pt]\multicolumn{{{n_columns}}}{{l}}{{\emph{{{escaped(cells[0])}}}}} \\"
        starred = [re.sub(r"(\d)((?:\{\*\})+)$", r"\1\\rlap{$^{\2}$}", escaped(cell)) for cell in cells]
        ragged = [r"\raggedright " * (at < len(shares)) + cell for at, cell in enumerate(starred)]
        return " & ".join(ragged) + r" \tabularnewline"

    depth = max(map(len, panel.header))
    header = [line([([""] * depth + lines)[at - depth] for lines in panel.header]) for at in range(depth)]
    return [
        rf"\begin{{longtable}}{{{''.join(columns)}}}",
        *(caption, r"\toprule", *header, r"\midrule\endfirsthead"),
        *(continued, r"\toprule", *header, r"\midrule\endhead"),
        r"\bottomrule\endfoot",
        *("*\n".join(map(line, block)) for block in panel.blocks()),
        r"\end{longtable}",
    ]
