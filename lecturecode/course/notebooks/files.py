"""Every exported file, by name: the pages, linked together, and their contents."""

import json
import posixpath
import re
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sphinx.application import Sphinx

from lecturecode.course.notebooks.book import (
    CONTENTS,
    PENDING,
    exported_pages,
    is_attachable,
    pending,
    read_page,
    relative_url,
)
from lecturecode.course.notebooks.markdown import Markdown
from lecturecode.course.notebooks.markup import escape
from lecturecode.course.notebooks.needed_files import needed_files
from lecturecode.course.notebooks.notebook import Cell, markdown_cell
from lecturecode.course.site.references import section_number

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_RUN = "Choose **Run > Run All Cells** to see the figures, sliders and quizzes."


class Export:
    """`pages` has the `cells` and `places` of each exported page, in reading order."""

    def __init__(self, app: Sphinx, pages: dict[str, Any]) -> None:
        self._app, self._pages = app, {f"{name}.ipynb": pages[name] for name in pages}
        source, inputs, handouts = Path(app.srcdir), set(), {}
        for page in pages:
            notebook = read_page(path := Path(app.env.doc2path(page)))
            files = map(Path.resolve, needed_files(path, notebook))
            inside = (f.relative_to(source) for f in files if f.is_relative_to(source))
            inputs |= {f.as_posix() for f in inside if is_attachable(app.env, str(f))}
            if "otter" in notebook.metadata:
                # A handout is plain already, and grading goes by its cells.
                handouts[page] = path.read_bytes()
                self._pages[f"{page}.ipynb"] = {"places": {}}
        self._root = posixpath.commonpath([*map(posixpath.dirname, [*pages, *inputs])])
        self.files = {self.name(file): (source / file).read_bytes() for file in inputs}
        titles = Markdown(app, app.config.root_doc)
        self._links = {page: _link(app, page, titles) for page in pages}
        self.files[CONTENTS] = self._file(CONTENTS, [self._contents()])
        for page in pages:
            name = self.name(f"{page}.ipynb")
            cells = pages[page]["cells"]
            self.files[name] = handouts.get(page) or self._file(
                name, self._framed(name, cells, page)
            )

    def name(self, file: str) -> str:
        """As in "homework/hw1.ipynb", for "book/homework/hw1.ipynb"."""
        inside = not self._root or file.startswith(f"{self._root}/")
        return file.removeprefix(f"{self._root}/") if inside else f"files/{file}"

    def _framed(self, name: str, cells: list[Cell], page: str) -> list[Cell]:
        """Between two lines of links, which stand in for the site's sidebar."""
        order = list(self._links)
        position = order.index(page)
        before, after = order[:position][-1:], order[position + 1 :][:1]
        contents = f"[Contents]({relative_url(CONTENTS, start=name)})"
        runs = any(cell["cell_type"] == "code" for cell in cells)
        links = [
            *(f"Previous: {self._links[other]}" for other in before),
            contents,
            *(f"Next: {self._links[other]}" for other in after),
        ]
        return [
            markdown_cell(f"{contents} · {_RUN}" if runs else contents, id="top"),
            *cells,
            markdown_cell("---\n\n" + " · ".join(links), id="end"),
        ]

    def _contents(self) -> Cell:
        parts = [f"# {escape(self._app.config.html_title)}", f"Open a chapter. {_RUN}"]
        pages = exported_pages(self._app.env)
        for caption, part in groupby(pages, key=lambda page: pages[page].part):
            if caption:
                parts.append(f"## {escape(caption)}")
            lines, indent = [], -1
            for page in part:
                # A page's parent may have stayed on the site.
                indent = min(max(pages[page].depth - 1, 0), indent + 1)
                lines.append(f"{'  ' * indent}- {self._links[page]}")
            parts.append("\n".join(lines))
        return markdown_cell("\n\n".join(parts), id="contents")

    def _file(self, name: str, cells: list[Cell]) -> bytes:
        """As Jupyter would save it, so that a first save changes little."""

        def address(link: re.Match[str]) -> str:
            file, anchor = map(unquote, link.groups())
            url = relative_url(self.name(file), start=name)
            if file not in self._pages:
                self.files[self.name(file)] = Path(self._app.srcdir, file).read_bytes()
            elif anchor and (cell := self._pages[file]["places"].get(anchor)):
                # With no name in its own links, a file may be renamed.
                return f"{url * (self.name(file) != name)}#cell-id={cell}"
            return url

        sources = (PENDING.sub(address, cell["source"]) for cell in cells)
        notebook = {
            "cells": [
                cell | {"source": source.splitlines(True)}
                for cell, source in zip(cells, sources, strict=True)
            ],
            "metadata": _METADATA,
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
        return f"{text}\n".encode()


def _link(app: Sphinx, page: str, titles: Markdown) -> str:
    number = section_number(app.env, page, "")
    title = titles.write(app.env.titles[page].children)
    return f"[{number and f'{number}. '}{title}]({pending(f'{page}.ipynb')})"
