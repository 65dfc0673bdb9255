"""Boxes, folds, code and formulas, in the Markdown and HTML that JupyterLab shows."""

import re
import textwrap
from collections.abc import Iterable

from markdown_it import MarkdownIt

from lecturecode._jupyter_math import FORMULAS, pieces

# The site's accents, at a lightness that suits both of JupyterLab's themes.
_COLORS = {
    "goals": "46, 150, 104",
    "predict": "200, 140, 20",
    "mistake": "210, 80, 80",
    "result": "40, 140, 195",
    "exercise": "135, 110, 205",
}
# What would be read as markup.
_MARKUP = r"[\\`*\[\]<]|\b_|_\b|~(?=~)|&(?=#?\w+;)|(?<= )#$"
_GRAY = "135, 135, 135"
_LANGUAGES = {"ipython3": "python", "default": "", "none": ""}


def escape(text: str) -> str:
    text = re.sub(_MARKUP, r"\\\g<0>", text)
    # MathJax pairs up even escaped dollars, unless they are in different elements.
    return text.replace("$", r"<span>\$</span>")


def line(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        if text.endswith("!") and piece.startswith("["):  # That would start a picture.
            text = f"{text[:-1]}\\!"
        text += piece
    return text


def paragraph(text: str) -> str:
    """It starts no list or heading, and a display in it stands between blank lines."""
    text = re.sub(r"^(\d+(?=[.)] )|(?=(#+|[-+])( |$)|>))", r"\1\\", text)
    return re.sub(r" *\n\n\s*", "\n\n", text).strip("\n")


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def fenced(code: str, language: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{_LANGUAGES.get(language, language)}\n{code.rstrip()}\n{fence}"


def box(title: str, body: str, classes: list[str]) -> str:
    """A quotation, so that it still stands out where styles are dropped."""
    color = next((_COLORS[name] for name in classes if name in _COLORS), _GRAY)
    style = (
        "margin: 0.5em 0; padding: 0.8em 1em 0.1em; "
        f"border-left: 4px solid rgb({color}); background-color: rgba({color}, 0.08)"
    )
    heading = f"**{title}**\n\n" if title else ""
    return f'<blockquote style="{style}">\n\n{heading}{body}\n\n</blockquote>'


def folded(title: str, body: str) -> str:
    # Jupyter reads mathematics in a <summary>, but no Markdown.
    parts = (
        typed if kind in FORMULAS else MarkdownIt().renderInline(typed)
        for kind, _, typed in pieces(title)
    )
    style = f"padding: 0.3em 1em; border-left: 4px solid rgba({_GRAY}, 0.5)"
    return (
        f'<details style="{style}">\n'
        f'<summary style="cursor: pointer"><b>{"".join(parts)}</b></summary>'
        f"\n\n{body}\n\n</details>"
    )


def quotation(body: str) -> str:
    # With ">" on each line, an equation would have ">" in it.
    return f"<blockquote>\n\n{body}\n\n</blockquote>"


def item(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker)).lstrip()


def formula(tex: str, *, in_table: bool) -> str:
    tex = " ".join(tex.split())
    if in_table:  # A bar would end the table's cell.
        tex = tex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
    return f"${tex}$"


def equation(tex: str, number: str | None) -> str:
    # Jupyter takes a blank line for the end of the mathematics, and Sphinx for a row's.
    tex = re.sub(r"\n\s*\n", r"\n" if "\\\\" in tex else r" \\\\\n", tex.strip())
    if "\\\\" in tex and "\\begin" not in tex:  # Sphinx does this for the site.
        tex = f"\\begin{{split}}\n{tex}\n\\end{{split}}"
    return f"$$\n{tex}\n\\tag{{{number}}}\n$$" if number else f"$$\n{tex}\n$$"
