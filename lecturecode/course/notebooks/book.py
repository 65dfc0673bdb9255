"""The pages to export, in reading order, and the name that each file gets."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from sphinx.environment import BuildEnvironment

from lecturecode.course.notebooks.removed import trim_removed_cells
from lecturecode.course.site.content.pages import as_notebook
from lecturecode.course.site.left_out_downloads import is_left_out

# The digits put it first in a file browser. Other names carry no number, so that a
# student's file keeps its name when the instructor drops or adds a chapter.
CONTENTS = "00-contents.ipynb"
#: What `pending` gives.
PENDING = re.compile(r"lecturecode-pending:([\w%/.~-]*):([\w%/.~-]*):")


class ExportError(Exception):
    """Something on a page that a plain notebook cannot show."""


@dataclass(frozen=True)
class Entry:
    """A line of the table of contents."""

    depth: int
    part: str | None


def exported_pages(env: BuildEnvironment) -> dict[str, Entry]:
    """Those that Sphinx has read, but none in `lecturecode_site_only` or below one."""
    skipped, contents = env.config.lecturecode_site_only, env.config.external_site_map

    def walk(name: str, depth: int, part: str | None) -> Iterator[tuple[str, Entry]]:
        yield _page(name), Entry(depth, part)
        # The contents know the captions, and Sphinx knows what a glob has matched.
        captions = {
            _page(file): tree.caption
            for key in (name, f"{name}.ipynb", f"{name}.md")
            for tree in (contents[key].subtrees if key in contents else [])
            for file in tree.files()
        }
        for child in env.toctree_includes.get(name, []):
            yield from walk(child, depth + 1, part or captions.get(child))

    return {
        page: entry
        for page, entry in walk(env.config.root_doc, 0, None)
        if page in env.all_docs and not {page, posixpath.dirname(page)} & {*skipped}
    }


def _page(name: str) -> str:
    return name.removesuffix(".ipynb").removesuffix(".md")


def read_page(path: Path) -> NotebookNode:
    notebook = as_notebook(path)
    trim_removed_cells(notebook)
    return notebook


def is_attachable(env: BuildEnvironment, file: str) -> bool:
    inside = not file.startswith("../") and Path(env.srcdir, file).is_file()
    return inside and not is_left_out(env, file)


def pending(file: str, anchor: str = "") -> str:
    """Stands for an address until every page is cut into cells and has its name."""
    return f"lecturecode-pending:{quote(file)}:{quote(anchor)}:"


def relative_url(target: str, *, start: str) -> str:
    """The link from one exported file to another."""
    return quote(posixpath.relpath(f"/{target}", f"/{posixpath.dirname(start)}"))
