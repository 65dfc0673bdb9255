"""Links in HTML or to what the build makes, and citations with no bibliography."""

import os
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import docname_join, logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from lecturecode.course.site.content.tags import parts_of
from lecturecode.course.site.omitted import omitted_phrases

_logger = logging.getLogger(__name__)
_NO_BIBLIOGRAPHY = (
    "a citation needs its entry in a .bib file in book/, and a {bibliography} block "
    "on one of the listed pages"
)


def setup(app: Sphinx) -> None:
    if "sphinxcontrib.bibtex" not in app.extensions:
        for role in ("cite", "cite:p", "cite:t", "footcite"):
            app.add_role(role, _CitationWithoutFile(), override=True)


class _CitationWithoutFile(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        _logger.warning(_NO_BIBLIOGRAPHY, location=self.get_location())
        return [nodes.Text(self.text)], []


def follow_html(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx would not publish a file that only HTML names, as a video's tag does."""
    env, here = app.env, f"{app.env.docname}.html"
    for html in doctree.findall(nodes.raw):
        if not any(name in html.astext() for name in ("src=", "href=")):
            continue
        parts = parts_of(html.astext())
        for part in (part for part in parts if part.file):
            name = docname_join(env.docname, part.file)
            if name.startswith("_static/"):  # That folder is published as it is.
                continue
            if (page := env.path2doc(name)) in env.found_docs:
                part.point_to(quote(relative_uri(here, f"{page}.html")))
            elif not page and os.path.isfile(env.srcdir / name):  # noqa: PTH113
                env.note_dependency(name)
                copy = f"_downloads/{env.dlfiles.add_file(env.docname, name)}"
                part.point_to(quote(relative_uri(here, copy)))
        html[:] = [nodes.Text("".join(part.typed for part in parts))]


def resolve(app: Sphinx, doctree: nodes.document) -> None:
    for link in list(doctree.findall(addnodes.pending_xref)):
        words = nodes.inline("", "", *link.deepcopy().children)
        if link.get("refdomain") == "cite":
            if not app.env.domaindata["cite"]["bibliographies"]:
                _logger.warning(_NO_BIBLIOGRAPHY, location=link)
                link.parent.replace(link, words)
        elif not link["reftarget"]:  # As in "[to come]()".
            link.parent.replace(link, words)
        elif link["reftype"] == "myst" and (file := _built_file(link)):
            page = file.removesuffix(".html").replace("slides/", "book/")
            is_left_out = page in omitted_phrases(app.env).pages
            if app.builder.format == "html" and not is_left_out:
                url = relative_uri(f"{link['refdoc']}.html", file)
                url += "".join(link["reftarget"].partition("#")[1:])
                words = nodes.reference("", "", words, refuri=url, internal=True)
                vars(app).setdefault("lecturecode_links", {})[file] = link
            link.parent.replace(link, words)


def _built_file(link: addnodes.pending_xref) -> str | None:
    """Its path in the site. A deck may be named from the site's top, too."""
    path = PurePosixPath(link["reftarget"].partition("#")[0])
    if path.suffix != ".html":
        return None
    if path.parent.name == "slides":
        return f"slides/{path.name}"
    return docname_join(link["refdoc"], str(path))


def require_built_files(app: Sphinx, error: Exception | None) -> None:
    for file, link in vars(app).get("lecturecode_links", {}).items():
        if not error and not Path(app.outdir, file).is_file():
            _logger.warning("the site has no %s to link to", file, location=link)
