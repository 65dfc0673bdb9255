"""Cut a page into cells: folded solutions, room for answers, a cell for each anchor."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx

from lecturecode.course.notebooks.book import ExportError, read_page
from lecturecode.course.notebooks.markdown import Markdown
from lecturecode.course.notebooks.markup import box, escape, fenced, folded
from lecturecode.course.site.content.parser import CELL, LAST_CELL
from lecturecode.course.site.content.structure import is_box, title_and_body
from lecturecode.interactive._kinds import KINDS

Cell = dict[str, Any]

_FOLDED = {"hide-input", "remove-input", "hide-cell", "remove-cell", "remove_cell"}
# These tell a tool that runs every cell how to get past this one.
_KEPT = {"raises-exception", "skip-execution"}
# A student does not have the tools that build the book.
_GLUE = re.compile(r"^from myst_nb import glue$", re.MULTILINE)
_OWN_GLUE = """\
def glue(name, variable, display=True):  # The text has its glued values already.
    return variable if display else None"""
# An item that asks nothing is a figure. Its text starts with its class.
_FIGURES = "|".join(kind.__name__ for kind in KINDS if not kind._counted_as)


class Cells(Markdown):
    """A page's cells, and for each anchor the id of the cell that holds it.

    The prose comes from the nodes. The code comes from the page's own file, since the
    nodes lack what the site hides.
    """

    def __init__(self, app: Sphinx, page: str, doctree: nodes.document) -> None:
        super().__init__(app, page)
        self.cells: list[Cell] = []
        self.places: dict[str, str] = {}
        self._path = Path(app.env.doc2path(page))
        self._source = read_page(self._path).cells
        self._taken = 0  # How many of the source's cells have been dealt with.
        self._run: list[tuple[str, list[str]]] = []
        self._unanswered = False
        self._add_prose(doctree.children)
        self._add_code(len(self._source))
        self._end_run()
        self._leave_room()

    def node(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.container) and node.get("nb_element") == "cell_code":
            # In a solution. It may need a removed cell before it, which has no node.
            start, self._taken = self._taken, node[CELL] + 1
            cells = self._source[start : self._taken]
            code = (cell for cell in cells if cell.cell_type == "code")
            return "\n\n".join(part for cell in code for part in _as_text(cell))
        return super().node(node)

    def _add_prose(self, blocks: Sequence[Any]) -> None:
        for block in blocks:
            self._add_code(block.get(CELL, -1) + 1)
            if isinstance(block, nodes.section):
                self._add_prose(block.children)
            elif block.tagname.startswith("exercise"):
                # Between {exercise-start} and {exercise-end}, code is there to be run.
                body = [part for text in title_and_body(block)[1] for part in text]
                own = list(takewhile(lambda part: CELL not in part, body))
                self.anchors += block["ids"]
                self._place(block, self.box(block, own))
                self._add_prose(body[len(own) :])
                self._unanswered = True
            elif block.get("nb_element") == "cell_code":
                self.anchors += block["ids"]
            else:
                self._place(block, self.node(block))
                self._taken = max(self._taken, block.get(LAST_CELL, 0))

    def _add_code(self, stop: int) -> None:
        """That of the source's cells before `stop`."""
        for index in range(self._taken, stop):
            self._end_run()
            if (cell := self._source[index]).cell_type == "code":
                self._leave_room()
                tags = set(cell.metadata.get("tags", []))
                if not self._add_item(cell.source, index):
                    self._add(code_cell(_GLUE.sub(_OWN_GLUE, cell.source), tags))
            self._taken = index + 1

    def _add_item(self, source: str, index: int) -> bool:
        """Add the cells that an item wants in place of `source`, if any does."""
        try:
            cells = next(filter(None, (kind._cells(source) for kind in KINDS)), [])
        except ValueError as error:
            where = f", cell {index + 1}" if self._path.suffix == ".ipynb" else ""
            raise ExportError(f"{self._path}{where}: {error}") from error
        for role, text, title, anchor in cells:
            if role == "statement":
                cell = markdown_cell(box(title, text, ["exercise"]))
            elif role == "answer":
                cell = markdown_cell(folded(title, _set_off(text, "python")))
            else:
                cell = code_cell(text, set() if role == "code" else _FOLDED)
            self._add(cell, [anchor] if anchor else [])
        return bool(cells)

    def _place(self, block: nodes.Element, text: str) -> None:
        if not text:  # Such as a label, which waits for the block that follows it.
            return
        anchors, self.anchors = self.anchors, []
        if "hint" not in block["classes"]:
            self._leave_room()
        # JupyterLab draws only the cells in view, so a link can reach a cell but no
        # place inside one. An equation keeps the sentence that leads up to it.
        if isinstance(block, nodes.math_block) and anchors:
            self._run, leading = self._run[:-1], self._run[-1:]
            self._end_run()
            self._run = leading
        elif anchors or is_box(block):
            self._end_run()
        self._run.append((text, anchors))
        if is_box(block):
            self._end_run()

    def _leave_room(self) -> None:
        """An empty cell, after an exercise and its hints."""
        if self._unanswered:
            self._unanswered = False
            self._end_run()
            self._add(code_cell("", set()))

    def _end_run(self) -> None:
        if self._run:
            text = "\n\n".join(text for text, _ in self._run)
            self._add(markdown_cell(text), [a for _, each in self._run for a in each])
            self._run = []
            # Only HTML still names a pasted picture. Markdown's hold their own data.
            if "attachment:" in text and self._source:
                pasted = self._source[self._taken - 1].get("attachments", {})
                self.cells[-1]["attachments"] = pasted

    def _add(self, cell: Cell, anchors: list[str] | None = None) -> None:
        # Named after its anchor, so that links from a newer notebook still find it.
        name = re.sub(r"[^a-zA-Z0-9_-]", "-", next(iter(anchors or []), ""))[-64:]
        taken = name in ("", "top", "end") or any(c["id"] == name for c in self.cells)
        cell["id"] = f"cell_{len(self.cells) + 1}" if taken else name
        self.places.update((anchor, cell["id"]) for anchor in anchors or [])
        self.cells.append(cell)


def markdown_cell(source: str, **fields: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source, **fields}


def code_cell(source: str, tags: set[str]) -> Cell:
    metadata: dict[str, Any] = {}
    if tags & _FOLDED:
        # Colab folds only a form, which is a cell with a title. A magic must be first.
        metadata = {"jupyter": {"source_hidden": True}, "cellView": "form"}
        if not re.match(r"%%|# ?@title", source):
            title = source[2:] if source.startswith("# ") else f"Code\n{source}"
            source = f"# @title {title}"
    if kept := sorted(tags & _KEPT):
        metadata["tags"] = kept
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}


def _as_text(cell: NotebookNode) -> Iterator[str]:
    """A solution's cell and its stored output. A real cell could not be folded away."""
    yield _set_off(cell.source, "python")
    printed, figures = "", []
    for output in cell.outputs:
        text = output.get("text") or output.get("data", {}).get("text/plain", "")
        if figure := re.match(rf"(?:{_FIGURES}): (.*)", text):
            figures.append(f"*Run this code to see the figure.* {escape(figure[1])}")
        elif output.output_type == "error":
            printed += f"{output.ename}: {output.evalue}\n"
        else:
            printed += text if output.output_type == "stream" else f"{text}\n"
    if printed.strip():
        yield f"Output:\n\n{_set_off(printed, 'text')}"
    yield from figures


def _set_off(code: str, language: str) -> str:
    """JupyterLab gives code inside a fold no margins of its own."""
    return f'<div style="margin: 1em 2em">\n\n{fenced(code, language)}\n\n</div>'
