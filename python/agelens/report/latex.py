"""Tables as booktabs LaTeX that pdflatex compiles, whatever text they hold."""

import re
import unicodedata

from pylatexenc import latexencode

from agelens.errors import printable
from agelens.report.layouts import Panel, Table

PAGE_ROWS = 55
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


def escaped(text: str) -> str:
    """A character that would need another package, which the user's paper may not load, is shown by its number."""
    return _ENCODER.unicode_to_latex(printable(text))


def as_latex(table: Table) -> str:
    r"""For \input, with the packages booktabs and longtable."""
    parts = []
    for number, panel in enumerate(table.panels, 1):
        title = table.title + (f" ({number} of {len(table.panels)})" if len(table.panels) > 1 else "")
        parts.append(_panel(panel, title, " ".join(table.notes)))
    return "% Needs \\usepackage{booktabs, longtable}.\n" + "\n".join(parts)


def document(tables: list[Table]) -> str:
    inputs = "".join(f"\\input{{{table.name}}}\n\\clearpage\n" for table in tables)
    return (
        "\\documentclass{article}\n\\usepackage[margin=2cm]{geometry}\n\\usepackage{booktabs, longtable}\n"
        f"\\begin{{document}}\n{inputs}\\end{{document}}\n"
    )


def _panel(panel: Panel, title: str, notes: str) -> str:
    width = len(panel.header)
    if panel.is_numeric:
        columns = "l" + "c" * (width - 1)
    else:
        shares = [0.2, 0.75] if width == 2 else [0.18, 0.22, 0.53]
        columns = "".join(f"p{{{share}\\linewidth}}" for share in shares)

    def line(cells: list[str]) -> str:
        if len(cells) == 1:
            return rf"\addlinespace[2pt]\multicolumn{{{width}}}{{l}}{{\emph{{{escaped(cells[0])}}}}} \\"
        return " & ".join(re.sub(r"(\d)((?:\{\*\})+)$", r"\1\\rlap{$^{\2}$}", escaped(cell)) for cell in cells) + r" \\"

    depth = max(map(len, panel.header))
    header = [[([""] * depth + lines)[at - depth] for lines in panel.header] for at in range(depth)]
    return "\n".join(
        [
            r"\begingroup\scriptsize\setlength{\tabcolsep}{4pt}",
            rf"\begin{{longtable}}{{{columns}}}",
            rf"\caption*{{{escaped(title)}}} \\",
            r"\toprule",
            *map(line, header),
            r"\midrule\endhead",
            # A panel that fits on a page is not broken across two.
            *(
                line(row) + "*" * ((panel.is_numeric and len(panel.rows) < PAGE_ROWS) or len(row) == 1)
                for row in panel.rows
            ),
            r"\bottomrule",
            r"\end{longtable}",
            rf"\noindent {escaped(notes)}\par\endgroup",
            "",
        ]
    )
