"""The `api-modules` directive, which lists the pages in the folder of its own name."""

import importlib

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import lecturecode
from lecturecode._tooling.library import library_files

MODULES = (*lecturecode.__all__, "interactive", "practice")


def setup(app: Sphinx) -> None:
    app.add_directive("api-modules", _Modules)


class _Modules(SphinxDirective):
    """A module whose page is not in the contents is documented here instead."""

    def run(self) -> list[nodes.Node]:
        here = self.env.docname
        paged = [name for name in MODULES if f"{here}/{name}" in self.env.found_docs]
        lines = [f"- :doc:`/{here}/{name}`: {_summary(name)}" for name in paged]
        for file in library_files():
            self.env.note_dependency(str(file))
        parts = self._parsed(nodes.Element(), lines).children
        for name in MODULES:
            if name not in paged:
                title = nodes.title("", "", nodes.literal(text=name))
                section = nodes.section("", title, ids=[name])
                parts.append(
                    self._parsed(section, [f".. automodule:: lecturecode.{name}"])
                )
        return parts

    def _parsed(self, parent: nodes.Element, lines: list[str]) -> nodes.Element:
        source, _ = self.get_source_info()
        self.state.nested_parse(StringList(lines, source), 0, parent)
        return parent


def _summary(name: str) -> str:
    text = importlib.import_module(f"lecturecode.{name}").__doc__ or ""
    return text.partition("\n")[0]
