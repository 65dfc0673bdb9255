"""Link each entry to the sections that derive it, or else to the first that uses it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from lecturecode.course.site.api.entries import entries
from lecturecode.course.site.api.modules import MODULES
from lecturecode.course.site.references import section_number

# From the best kind of place to the worst.
_DERIVED, _EXPLAINED, _USED = _KINDS = ("Derived in", "Explained in", "Used in")
_MODULE = f"({'|'.join(MODULES)})"
_DOTTED = re.compile(rf"(?:lecturecode\.|(?<![\w.])){_MODULE}\.(\w+(?:\.\w+)?)")
_IMPORT = re.compile(rf"from lecturecode\.{_MODULE} import (\([^)]*|.*)")
# A page's uses: each a dotted name, the kind of place, its section's anchor and title.
_USES = "lecturecode_uses"


def collect(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname == app.config.root_doc or doctree.next_node(addnodes.desc):
        return
    found = []
    for name, kind, node in _mentions(doctree):
        classes = set()
        # An exercise's body is a section too, but has no title.
        while node.parent and not (
            isinstance(node, nodes.section) and isinstance(node[0], nodes.title)
        ):
            classes.update(node["classes"])
            node = node.parent
        if node["ids"] and "indexed" not in classes:
            boxed = kind == _EXPLAINED and "result" in classes
            kind = _DERIVED if boxed else kind
            found.append((name, kind, node["ids"][0], node[0].astext()))
    app.env.metadata[app.env.docname][_USES] = list(dict.fromkeys(found))


def _mentions(doctree: nodes.document) -> Iterator[tuple[str, str, nodes.Element]]:
    for node in doctree.findall(nodes.Element):
        if isinstance(node, addnodes.pending_xref) and node.get("refdomain") == "py":
            yield node["reftarget"], _EXPLAINED, node
        elif "listing-file" in node["classes"]:
            yield node.astext(), _EXPLAINED, node
        elif isinstance(node, nodes.literal_block | nodes.literal):
            names = _DOTTED.findall(code := node.astext())
            for module, imported in _IMPORT.findall(code):
                names += [(module, name) for name in re.findall(r"\w+", imported)]
            for module, name in names:
                yield f"lecturecode.{module}.{name}", _USED, node


def pages_with_stale_links(app: Sphinx, env: BuildEnvironment) -> list[str]:
    uses = {page: notes.get(_USES) for page, notes in env.metadata.items()}
    previous = vars(env).get("lecturecode_linked_uses")
    vars(env)["lecturecode_linked_uses"] = uses
    pages = {entry.docname for entry in env.domaindata["py"]["objects"].values()}
    return [] if previous == uses else sorted(pages)


def link(app: Sphinx, doctree: nodes.document) -> None:
    if not (headings := list(entries(doctree))):
        return
    places = defaultdict(list)
    for page in app.env.collect_relations():
        for name, kind, anchor, title in app.env.metadata[page].get(_USES, ()):
            places[name, kind].append((page, anchor, title))
    for name, heading in headings:
        if not (kind := next((k for k in _KINDS if places[name, k]), "")):
            continue
        line = nodes.paragraph(text=f"{kind} ", classes=["lc-origin"])
        shown = places[name, kind] if kind == _DERIVED else places[name, kind][:1]
        for page, anchor, title in shown:
            words: list[nodes.Node] = [nodes.inline(text=title)]
            if number := section_number(app.env, page, anchor):
                words.insert(0, nodes.Text(f"{number} "))
            line += make_refnode(app.builder, app.env.docname, page, anchor, words)
            line += nodes.Text("; ")
        line.pop()
        heading.parent[-1].insert(0, line)
