"""References to pages that `_toc.yml` leaves out become plain text."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join

from lecturecode._jupyter_math import FORMULAS, pieces
from lecturecode._tooling.errors import CommandError
from lecturecode.course.site.content.pages import as_notebook, markdown_cells
from lecturecode.course.site.content.tokens import (
    argument_of,
    directive_of,
    label_of,
    spans,
    tokens,
)


@dataclass
class Phrases:
    """What to write in place of a reference, by its target."""

    pages: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    equations: dict[str, str] = field(default_factory=dict)

    def add(self, docname: str, cells: list[str]) -> None:
        blocks = [token for markdown in cells for token in tokens(markdown)]
        headings = {
            place: f"“{blocks[place + 1].content}”"
            for place, token in enumerate(blocks)
            if token.type == "heading_open" and not token.level
        }
        titles = (text for place, text in headings.items() if blocks[place].tag == "h1")
        page = self.pages[docname] = next(titles, f"“{docname}”")
        for place, token in enumerate(blocks):
            kind = directive_of(token)
            for each in spans(token) if "$$" in token.content else []:
                if each.type == "math_block_label":
                    self.equations[each.info] = f"an equation of {page}"
            if token.type == "myst_target":
                heading = headings.get(place + 1, page)
                phrase = page if heading == page else f"{heading} in {page}"
                self.labels[token.content.lower()] = phrase
            elif token.type == "math_block_label":
                self.equations[token.info] = f"an equation of {page}"
            elif not kind or not (label := label_of(token)):
                continue
            elif kind == "math":
                self.equations[label] = f"an equation of {page}"
            elif kind.startswith("exercise"):
                name = argument_of(token)
                exercise = f"the exercise “{name}”" if name else "an exercise"
                self.labels[label.lower()] = f"{exercise} of {page}"
            else:
                self.labels[label.lower()] = f"a passage of {page}"

    def find(self, role: str, target: str, page: str) -> str | None:
        """`page` is what the target names if it is a page."""
        label, equation = self.labels.get(target.lower()), self.equations.get(target)
        found = {"doc": self.pages.get(page), "eq": equation, "ref": label}
        return found.get(role.removeprefix("num"), label or found["doc"] or equation)


def unlink(app: Sphinx, doctree: nodes.document) -> None:
    for node in list(doctree.findall(addnodes.pending_xref)):
        if (phrase := _phrase(app.env, node)) is None:
            continue
        # The author's own words may have a gap for the target's number or name.
        has_gap = re.search(r"%s|\{(number|name)\}", node.astext())
        if node.get("refexplicit") and not has_gap:
            node.parent.replace(node, list(node[0].children))
        else:
            node.parent.replace(node, _fitted(phrase, node))


def _phrase(env: BuildEnvironment, node: addnodes.pending_xref) -> str | None:
    target, kind = node["reftarget"], node["reftype"]
    if node.get("refdomain") == "py":
        return None
    page = docname_join(node.get("refdoc", env.docname), target)
    if node.get("refdomain") == "doc":  # A Markdown link to a file.
        page = target
    known = env.domaindata
    if (
        page in env.found_docs
        or target.lower() in known["std"]["anonlabels"]
        or target in known["math"]["objects"]
    ):
        return None
    return omitted_phrases(env).find(kind, target, page)


def omitted_phrases(env: BuildEnvironment) -> Phrases:
    """The pages are read once in a build."""
    if "lecturecode_omitted" not in vars(env.app):
        phrases = vars(env.app)["lecturecode_omitted"] = Phrases()
        # `only_build_toc_files` lists each such file, by name, as a pattern to exclude.
        for name in env.config.exclude_patterns:
            path, cells = Path(env.srcdir, name), []
            if path.suffix in (".md", ".ipynb") and path.is_file():
                with suppress(CommandError):  # A draft may be in any state.
                    cells = markdown_cells(as_notebook(path))
                phrases.add(name.rpartition(".")[0], [cell.source for cell in cells])
    return vars(env.app)["lecturecode_omitted"]


def _fitted(phrase: str, node: nodes.Element) -> list[nodes.Node]:
    """The phrase as nodes that read well after the words that come before `node`."""
    index = node.parent.index(node)
    kept = opening = "".join(sibling.astext() for sibling in node.parent[:index])
    if phrase.startswith("an equation"):  # And not "equation an equation of ...".
        kept = re.sub(r"\b([Tt]he\s)?([Ee]quation|[Ff]ormula|[Ee]q\.)\s$", "", kept)
    if re.search(r"(^|[.?!]\s)\s*$", kept):
        phrase = phrase[0].upper() + phrase[1:]
    if kept != opening and isinstance(before := node.parent[index - 1], nodes.Text):
        node.parent[index - 1] = nodes.Text(before[: len(kept) - len(opening)])
    # A title may hold $math$, `code` or *emphasis*.
    return [
        nodes.math(text=part) if kind in FORMULAS else nodes.Text(part.replace("*", ""))
        for kind, part, _ in pieces(phrase)
    ]
