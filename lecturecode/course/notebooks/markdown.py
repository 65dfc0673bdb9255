"""Sphinx's nodes as Markdown. Of a kind not named here, the content is written."""

import base64
import mimetypes
import re
from collections.abc import Sequence
from html import escape as escape_html
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import docname_join
from sphinx.util.nodes import traverse_parent

from lecturecode.course.notebooks import markup
from lecturecode.course.notebooks.book import exported_pages, is_attachable, pending
from lecturecode.course.site.content.displays import nestable
from lecturecode.course.site.content.html import TYPED
from lecturecode.course.site.content.structure import is_box, title_and_body
from lecturecode.course.site.content.tags import parts_of
from lecturecode.course.site.references import (
    equation_number,
    numbers_of,
    section_number,
)

ZIP_ROLE = "notebook-zip"
# By a node's class, or else by its kind.
_AROUND = {
    ZIP_ROLE: ("", " from the website"),
    "listing-file": ("From ", ":"),
    "subscript": ("<sub>", "</sub>"),
    "superscript": ("<sup>", "</sup>"),
    "label": (r"**\[", r"\]**"),
    "field_name": ("**", ":**"),
    "attribution": ("— ", ""),
    "line": ("", "<br>"),
    **dict.fromkeys(("emphasis", "title_reference"), ("*", "*")),
    **dict.fromkeys(
        ("strong", "rubric", "term", "title", "sd-card-title"), ("**",) * 2
    ),
}
# JupyterLab's own choice for a column is flush right.
_RULES = {"text-center": ":-:", "text-right": "--:"}


class Markdown:
    """Writes the parts of one page, whose references Sphinx has resolved."""

    def __init__(self, app: Sphinx, page: str) -> None:
        self._env, self._page = app.env, page
        self._pages = {
            unquote(app.builder.get_relative_uri(page, name)): name
            for name in exported_pages(app.env)
        } | {"": page}
        #: The places that links can name, in all that has been written.
        self.anchors: list[str] = []

    def write(self, parts: Sequence[nodes.Node]) -> str:
        inline = any(isinstance(p.parent, nodes.TextElement) for p in parts)
        pieces = filter(None, map(self.node, parts))
        return markup.line(pieces) if inline else "\n\n".join(pieces)

    def node(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return markup.escape(node.astext()).replace("\n", " ")
        if "lc-slide" in node["classes"]:
            return ""
        if not isinstance(node, nodes.Inline | nodes.section):
            self.anchors += node["ids"]
        if TYPED in node:
            return self._html(node[TYPED])
        if is_box(node):
            return self.box(node, title_and_body(node)[1])
        match node:
            case nodes.target():
                return self.write(node.children)
            case nodes.Invisible() | nodes.docinfo():
                return ""
            case nodes.raw():
                html = node.astext().strip() if "html" in node["format"] else ""
                return "" if html.startswith("<script") else html
            case nodes.transition():
                return "---"
            case nodes.math():
                return markup.formula(node.astext(), in_table=_in_table(node))
            case nodes.math_block():
                return self._equation(node)
            case nodes.literal() if node.parent.get("refexplicit"):
                return markup.escape(node.astext())  # A download's own words.
            case nodes.literal():
                return markup.code(node.astext())
            case nodes.FixedTextElement():
                language = node.get("named_language", node.get("language", ""))
                return markup.fenced(node.astext(), language)
            case nodes.image():
                return self._picture(node)
            case nodes.bullet_list() | nodes.enumerated_list() | nodes.field_list():
                return self._list(node)
            case nodes.tgroup():
                return self._table(node)
            case nodes.footnote() | nodes.citation() | nodes.field():
                return self.write(node.children).replace("\n\n", " ", 1)
        return self._dressed(node, self.write(node.children))

    def box(self, node: nodes.Element, body: Sequence[nodes.Node]) -> str:
        words = title_and_body(node)[0]
        self.anchors += words["ids"]
        title = f"{self._number(node)} {self.write(words.children).strip()}".strip()
        classes = (*node["classes"], node.get("design_component"))
        if "dropdown" in classes or "solution" in classes:
            return markup.folded(title or "Details", self.write(body))
        return markup.box(title, self.write(body), node["classes"])

    def _dressed(self, node: nodes.Element, text: str) -> str:
        match node:
            case nodes.title() if isinstance(node.parent, nodes.section):
                return self._heading(node.parent, text)
            case nodes.title() | nodes.caption():
                text = f"{self._number(node.parent)} {text}".strip()
            case nodes.paragraph():
                text = markup.paragraph(text)
            case nodes.footnote_reference():
                return f"<sup>{self._link(node, text)}</sup>"
            case nodes.Referential():
                return self._link(node, text)
            case nodes.block_quote() | nodes.definition():
                return markup.quotation(text)
        kinds = filter(None, map(_AROUND.get, (*node["classes"], node.tagname)))
        before, after = next(kinds, ("", ""))
        return f"{before}{text.strip()}{after}" if before + after and text else text

    def _heading(self, section: nodes.Element, text: str) -> str:
        """At its depth in the site's contents, whatever levels the author skipped."""
        depth = len(list(traverse_parent(section, nodes.section)))
        slug, *labels = section["ids"] or [""]
        anchor = slug if depth > 1 else ""
        self.anchors += [*labels, anchor]
        number = section_number(self._env, self._page, anchor)
        return f"{'#' * depth} {number and f'{number}. '}{text}"

    def _number(self, node: nodes.Element) -> str:
        """As in "Fig. 2.1" or "Exercise 2.1", or nothing."""
        anchor = next(iter(node["ids"]), "")
        for kind, form in self._env.config.numfig_format.items():
            if number := numbers_of(self._env, self._page, kind).get(anchor):
                return form % number
        return ""

    def _equation(self, node: nodes.math_block) -> str:
        if _in_table(node):
            return markup.formula(node.astext(), in_table=True)
        number = node.get("label") and equation_number(self._env, node["label"])
        text = markup.equation(nestable(node.astext()), number)
        return f"\n\n{text}\n\n" if isinstance(node.parent, nodes.paragraph) else text

    def _link(self, node: nodes.Element, text: str) -> str:
        url = node.get("refuri", "")
        if isinstance(node, addnodes.download_reference) and not url:
            url = self._file(node["reftarget"])
        elif node.get("internal") or url[:1] in ("", "#"):
            path, _, anchor = unquote(url).partition("#")
            anchor, page = node.get("refid") or anchor, self._pages.get(path)
            url = pending(f"{page}.ipynb", anchor) if page and path + anchor else ""
        elif url == node.astext():
            return f"<{url}>"
        url = url.replace("(", "%28").replace(")", "%29")
        return f"[{text}]({url})" if url else text

    def _file(self, path: str) -> str:
        """The address of a file that goes with the notebooks, if the book has it."""
        name = docname_join(self._page, path)
        return pending(name) if is_attachable(self._env, name) else ""

    def _html(self, html: str) -> str:
        """As it was typed, but with its pictures and files among the notebooks."""
        parts = parts_of(html.strip())
        for part in parts:
            is_page = part.file.endswith((".ipynb", ".md"))
            if part.file and not is_page and (url := self._file(part.file)):
                part.point_to(url)
        return "".join(part.typed for part in parts)

    def _picture(self, node: nodes.image) -> str:
        forms, alt = node.get("candidates", {}), node["alt"]
        url = forms.get("image/svg+xml") or forms.get("image/png") or node["uri"]
        if not re.match(r"data:|\w+://", url):
            path = Path(self._env.srcdir, url).resolve()
            drawn = Path(self._env.mystnb_config.output_folder)  # type: ignore[attr-defined]
            if not path.is_file():  # Sphinx has said so.
                return markup.escape(alt)
            if url.startswith("../") or path.is_relative_to(drawn):
                data = base64.b64encode(path.read_bytes()).decode()
                url = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"
            else:
                url = pending(url)
        sides = (side for side in ("width", "height") if side in node)
        size = "".join(f' {side}="{node[side].removesuffix("px")}"' for side in sides)
        if size:
            return f'<img src="{url}" alt="{escape_html(alt)}"{size}>'
        return f"![{markup.escape(alt)}]({url})"

    def _list(self, node: nodes.Element) -> str:
        items = []
        for count, entry in enumerate(node.children, node.get("start", 1)):
            numbered = isinstance(node, nodes.enumerated_list)
            marker = (
                f"{count}{node.get('suffix', '.')} "
                if numbered
                else f"{node.get('bullet', '-')} "
            )
            # Only a list inside it may follow an item's text with no blank line.
            text = re.sub(r"^(.*)\n\n(?=[-*+] |1\. )", r"\1\n", self.node(entry))
            items.append(markup.item(marker, text))
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)

    def _table(self, node: nodes.tgroup) -> str:
        parts = [part for part in node if isinstance(part, nodes.thead | nodes.tbody)]
        rows = [[(cell, self.node(cell)) for cell in row] for p in parts for row in p]
        plain = all(
            "\n" not in text and "morerows" not in cell and "morecols" not in cell
            for row in rows
            for cell, text in row
        )
        if plain and rows:
            lines = [[text.replace("|", r"\|") for _, text in row] for row in rows]
            if not isinstance(parts[0], nodes.thead):
                lines.insert(0, [""] * len(rows[0]))
            rules = (_RULES.get("".join(cell["classes"]), ":--") for cell, _ in rows[0])
            lines.insert(1, list(rules))
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        html = "<table>"
        for row in rows:
            html += "<tr>"
            for cell, text in row:
                down, across = (cell.get(s, 0) + 1 for s in ("morerows", "morecols"))
                html += f'<td rowspan="{down}" colspan="{across}">\n\n{text}\n\n</td>'
            html += "</tr>"
        return f"{html}</table>"


def _in_table(node: nodes.Element) -> bool:
    return any(traverse_parent(node, nodes.entry))
