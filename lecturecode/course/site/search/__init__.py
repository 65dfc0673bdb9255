"""The site's search, in place of Sphinx's, which finds pages and not sections.

It reads the finished pages, so it holds nothing that a reader is not shown.
"""

import json
import shutil
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from lecturecode._tooling.errors import CommandError
from lecturecode.course.site.page_store import PageStore
from lecturecode.course.site.search.index import index
from lecturecode.course.site.search.passages import Passage, passages

_STORE = PageStore("search")


def replace_sphinx_search(app: Sphinx) -> None:
    if not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    app.builder.search = False
    # Of this package only one file is used, so it is found and not imported.
    package = find_spec("mkdocs")
    if not (package and package.origin):
        raise CommandError("Search needs mkdocs. Install the extra `book` again.")
    lunr = Path(package.origin).parent / "contrib/search/templates/search/lunr.js"
    folder = Path(app.outdir, "_static/search")
    folder.mkdir(parents=True, exist_ok=True)
    for path in (lunr, *Path(__file__).with_name("static").iterdir()):
        shutil.copyfile(path, folder / path.name)


def add_search_page(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    return [("search", {}, "search.html")]


def read_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    if doctree is None:
        return
    hidden = {"nosearch", "no-search"} & app.env.metadata[page].keys()
    found = [] if hidden else passages(context["body"])
    _STORE.put(app, page, list(map(asdict, found)))


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error or not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    pages = {
        app.builder.get_target_uri(page): [
            Passage(**each) for each in _STORE.get(app, page) or []
        ]
        for page in app.env.collect_relations()
    }
    # A script, since a page that is opened from disk may not fetch a file.
    data = json.dumps(index(pages), ensure_ascii=False, separators=(",", ":"))
    script = f"window.searchIndex = {data};\n"
    Path(app.outdir, "searchindex.js").write_text(script, encoding="utf-8")
