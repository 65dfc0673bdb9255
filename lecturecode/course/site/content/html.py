"""An author's HTML as nodes, so that its pictures, formulas and words go everywhere."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from itertools import groupby

from bs4 import BeautifulSoup, NavigableString, Tag
from docutils import nodes
from sphinx import addnodes

from lecturecode._jupyter_math import DISPLAYED, INLINE, pieces
from lecturecode.course.site.content.tags import parts_of

#: The first node that a piece of HTML makes holds it whole, and the others nothing.
TYPED = "typed_html"
_VERBATIM = ("script", "style", "pre", "code", "svg")
_STYLES = {
    **dict.fromkeys(("b", "strong", "th", "summary"), nodes.strong),
    **dict.fromkeys((f"h{level}" for level in range(1, 7)), nodes.strong),
    **dict.fromkeys(("i", "em"), nodes.emphasis),
    "code": nodes.literal,
    "sub": nodes.subscript,
    "sup": nodes.superscript,
}
_IN_LINE = {"a", "b", "code", "em", "font", "i", "span", "strong", "sub", "sup", "u"}


def html_nodes(html: str, *, inline: bool) -> list[nodes.Element]:
    """Sphinx publishes only the pictures that it knows of, and prints no HTML."""
    screen = addnodes.only("", *_for_screen(html), expr="not latex")
    for place, part in enumerate(screen):
        part[TYPED] = "" if place else html
    if inline:
        # Inside a paragraph each tag comes alone. Few say something by themselves.
        sign = ""
        for part in parts_of(html):
            if part.tag == "br":
                sign = " "
            elif part.attributes.get("type") == "checkbox":
                sign = "☑" if "checked" in part.attributes else "☐"
        printed = [nodes.raw("", sign, format="latex")] if sign else []
        return [*screen.children, *printed]
    return [screen, addnodes.only("", *for_print(html), expr="latex")]


def with_formulas(text: str) -> Iterator[str | nodes.Element]:
    """The text's formulas as nodes, and what stands between them."""
    for kind, inside, typed in pieces(text):
        tex = unescape(inside)
        if kind in DISPLAYED:
            yield nodes.math_block(tex, tex, nowrap=False, number=None)
        else:
            yield nodes.math(tex, tex) if kind in INLINE else typed


def for_print(html: str) -> list[nodes.Element]:
    return _blocks(BeautifulSoup(f"<div>{html}</div>", "html.parser"))


def _for_screen(html: str) -> Iterator[nodes.Element]:
    parts: list[str | nodes.Element] = []
    verbatim = ""  # The tag that has started it.
    for part in parts_of(html):
        if not verbatim and part.tag in _VERBATIM:
            verbatim = part.tag
        elif part.tag == f"/{verbatim}":
            verbatim = ""
        source = part.tag == "img" and part.attributes.get("src")
        if source and not verbatim and not source.startswith(("http:", "https:", "//")):
            parts.append(_picture(part.attributes))
        else:
            parts += [part.typed] if part.tag or verbatim else with_formulas(part.typed)
    for are_text, run in groupby(parts, lambda part: isinstance(part, str)):
        if not are_text:
            yield from run
        elif text := "".join(run):
            yield nodes.raw("", text, format="html")


def _picture(tag: Mapping[str, object]) -> nodes.image:
    picture = nodes.image(uri=str(tag.get("src", "")), alt=str(tag.get("alt", "")))
    for side, units in (("width", "px|em|%"), ("height", "px|em")):
        sizes = f"{tag.get('style', '')};{side}:{tag.get(side, '')}"
        if size := re.search(rf"(?<!-){side}: *([\d.]+({units})?) *(;|$)", sizes):
            picture[side] = size[1]
    return picture


def _blocks(parent: Tag) -> list[nodes.Element]:
    blocks: list[nodes.Element] = [nodes.paragraph()]
    for child in parent.children:
        if not isinstance(child, Tag) or child.name in (*_IN_LINE, "br", "img"):
            blocks[-1].extend(_words(child))
            continue
        if child.name == "table" and child.find(["td", "th"]):
            blocks.append(_table(child))
        elif child.name == "pre":
            blocks.append(nodes.literal_block(text=child.get_text(), language="text"))
        elif child.name in ("ul", "ol"):
            items = map(_blocks, child.find_all("li", recursive=False))
            listed = [nodes.list_item("", *item) for item in items]
            blocks.append(nodes.bullet_list("", *listed))
        elif child.name in ("iframe", "video", "audio", "svg"):
            blocks.append(nodes.paragraph(text="[The website shows more here.]"))
        elif child.name in _STYLES:
            blocks.append(nodes.paragraph("", "", *_words(child)))
        else:
            blocks += _blocks(child)
        blocks.append(nodes.paragraph())
    return [b for b in blocks if b.astext().strip() or b.next_node(nodes.image)]


def _words(part: object) -> list[nodes.Node]:
    if type(part) is NavigableString:  # And not a comment, a script or a style.
        pieces = with_formulas(re.sub(r"\s+", " ", part))
        return [nodes.Text(p) if isinstance(p, str) else p for p in pieces]
    if not isinstance(part, Tag):
        return []
    if part.name == "img":
        return [_picture(part.attrs)]
    words = [word for child in part.children for word in _words(child)]
    if part.name in _STYLES:
        return [_STYLES[part.name]("", "", *words)]
    return words if part.name in _IN_LINE else [*words, nodes.Text(" ")]


def _table(table: Tag) -> nodes.table:
    rows = []
    for row in table.find_all("tr"):
        cells: list[list[nodes.Node]] = []
        for cell in row.find_all(["td", "th"], recursive=False):
            span = str(cell.get("colspan", ""))
            cells += [_words(cell), *[[]] * (int(span) - 1 if span.isdigit() else 0)]
        rows.append(cells)
    width, body = max(map(len, rows), default=1), nodes.tbody()
    for cells in rows:
        # What a short row lacks is usually a heading that spans from the row above.
        full = [*[[]] * (width - len(cells)), *cells]
        texts = (nodes.paragraph("", "", *words) for words in full)
        body += nodes.row("", *(nodes.entry("", text) for text in texts))
    columns = (nodes.colspec(colwidth=1) for _ in range(width))
    group = nodes.tgroup("", *columns, body, cols=width)
    return nodes.table("", group, classes=["colwidths-auto"])
