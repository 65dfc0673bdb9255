"""What a page needs and a notebook may lack: one title, and links that work."""

import re
from functools import cache
from typing import Any

from docutils import nodes
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.highlighting import lexer_classes, lexers
from sphinx.locale import admonitionlabels

from lecturecode.course.site.content.tags import parts_of


def is_box(node: nodes.Element) -> bool:
    """Whether the site sets it apart. Notebooks and paper have only boxes for that."""
    if node.get("design_component") in ("card", "dropdown", "tab-item"):
        return True
    boxed = isinstance(node, nodes.Admonition | nodes.sidebar | nodes.topic)
    return boxed and not isinstance(node, addnodes.desc)


def title_and_body(box: nodes.Element) -> tuple[nodes.Element, list[nodes.Node]]:
    """A box with no title of its own, such as a note, goes by its kind."""
    if box.children and isinstance(title := box[0], nodes.title | nodes.rubric):
        return title, box[1:]
    return nodes.title(text=str(admonitionlabels.get(box.tagname, ""))), box[:]


def complete(app: Sphinx, doctree: nodes.document) -> None:
    # Sphinx also transforms scraps, such as a docstring, that are no page.
    if doctree.get("source") == str(app.env.doc2path(app.env.docname)):
        _give_one_title(doctree, app.env.docname)
        app.env.metadata[app.env.docname]["myst_slugs"] = _jupyter_places(doctree)
    _fold_toggles(doctree)
    for code in doctree.findall(nodes.literal_block):
        if not _is_language(code.get("language", "default")):
            code["named_language"], code["language"] = code["language"], "text"


def adopt_nodes(app: Sphinx, doctree: nodes.document) -> None:
    """Those of {eval-rst} belong to a document that holds Sphinx's whole state.

    Sphinx would store that with the page, and load it in every later build.
    """
    for node in doctree.findall(include_self=False):
        node.document = doctree


def _give_one_title(page: nodes.document, docname: str) -> None:
    sections = [node for node in page if isinstance(node, nodes.section)]
    if len(sections) == 1 or (sections and sections[0].get("level", 1) == 1):
        if len(sections) > 1:
            start = page.index(sections[0]) + 1
            rest, page[start:] = page[start:], []
            sections[0].extend(rest)
        return
    name = re.sub(r"[-_]+", " ", docname.rpartition("/")[2])
    name = name[0].upper() + name[1:]
    facts = [node for node in page if isinstance(node, nodes.docinfo | nodes.meta)]
    for field in (f for node in facts for f in node.findall(nodes.field)):
        if field[0].astext() == "title":
            name = field[1].astext()
    body = [node for node in page if node not in facts]
    section = nodes.section("", nodes.title(text=name), *body)
    page[:] = [*facts, section]
    page.set_id(section)


def _jupyter_places(doctree: nodes.document) -> dict[str, Any]:
    """A link may name a heading by its words with hyphens, or an HTML tag's id."""
    places = doctree.__dict__.setdefault("myst_slugs", {})
    for section in doctree.findall(nodes.section):
        title = section[0]
        # The source has the quotes and dashes that were typed.
        names = [text.replace(" ", "-") for text in (title.astext(), title.rawsource)]
        blocks = (part for part in section if not isinstance(part, nodes.section))
        for html in (raw for block in blocks for raw in block.findall(nodes.raw)):
            if "cell_output" not in html.parent["classes"]:
                tags = (part.attributes for part in parts_of(html.astext()))
                names += [tag.get("id") or tag.get("name") for tag in tags]
        for name in filter(None, names if section["ids"] else []):
            places.setdefault(name, (None, section["ids"][0], title.astext()))
    return places


def _fold_toggles(doctree: nodes.document) -> None:
    """The site folds with <details>, and carries no script for toggles."""
    for node in list(doctree.findall(nodes.Element)):
        if "toggle" not in node["classes"]:
            continue
        if isinstance(node, nodes.Admonition):
            node["classes"].append("dropdown")
        elif isinstance(node, nodes.container):
            title = nodes.title(text="Details")
            box = nodes.admonition("", title, *node.children, **node.attributes)
            box["classes"] = ["dropdown"]
            node.parent.replace(node, box)


@cache
def _is_language(name: str) -> bool:
    if name in ("default", "guess", "none", *lexers, *lexer_classes):
        return True
    try:
        find_lexer_class_by_name(name)
    except ClassNotFound:
        return False
    return True
