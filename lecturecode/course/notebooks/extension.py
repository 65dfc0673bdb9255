"""The export inside Sphinx: the site's downloads, and a builder for notebooks alone."""

from pathlib import Path

from docutils import nodes
from myst_nb.core.render import get_mime_priority
from sphinx.application import Sphinx
from sphinx.builders.dummy import DummyBuilder
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.osutil import relative_uri

from lecturecode.course.notebooks.archive import ZIP, archive
from lecturecode.course.notebooks.book import ExportError, exported_pages
from lecturecode.course.notebooks.files import Export
from lecturecode.course.notebooks.markdown import ZIP_ROLE
from lecturecode.course.notebooks.notebook import Cells
from lecturecode.course.site.page_store import PageStore
from lecturecode.course.site.practice import withheld_files

_logger = logging.getLogger(__name__)
_STORE = PageStore("notebooks")
_BUILDERS = ("html", "dirhtml", "notebooks")


class NotebookBuilder(DummyBuilder):
    """Resolves each page as the site does, and writes no HTML."""

    name = "notebooks"
    supported_data_uri_images = True

    def init(self) -> None:
        self.tags.add("html")  # For {only}.

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return f"{docname}.html"


def setup(app: Sphinx) -> None:
    app.add_config_value("lecturecode_site_only", [], "")
    app.add_builder(NotebookBuilder)
    app.add_role(ZIP_ROLE, _ZipRole())


def configure(app: Sphinx, config: Config) -> None:
    """An output that is glued into the prose takes the form that it has on the site."""
    overrides = config.nb_mime_priority_overrides
    forms = enumerate(get_mime_priority("html", overrides))
    ours = ((NotebookBuilder.name, form, rank) for rank, form in forms)
    config.nb_mime_priority_overrides = [*ours, *overrides]


class _ZipRole(SphinxRole):
    """{notebook-zip}`words` links to the zip, which is no file of the source."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline(self.rawtext, self.text, classes=[ZIP_ROLE])], []


def link_the_zip(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for words in list(doctree.findall(nodes.inline)):
        if ZIP_ROLE not in words["classes"]:
            continue
        if app.builder.format == "html":
            url = relative_uri(app.builder.get_target_uri(docname), ZIP)
            words[:] = [nodes.reference("", words.astext(), refuri=url, internal=True)]
        else:
            words += nodes.Text(" from the website")


def cut_into_cells(app: Sphinx, doctree: nodes.document) -> None:
    page = app.env.docname
    if app.builder.name in _BUILDERS and page in exported_pages(app.env):
        try:
            cut = Cells(app, page, doctree)
            _STORE.put(app, page, {"cells": cut.cells, "places": cut.places})
        except ExportError as fault:
            _logger.warning("%s", fault)
            _STORE.put(app, page, None)


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name not in _BUILDERS:
        return
    pages = {page: _STORE.get(app, page) for page in exported_pages(app.env)}
    if not all(pages.values()):  # One has had a warning.
        return
    export = Export(app, pages)
    if app.builder.name == NotebookBuilder.name:
        # Other extensions leave files in the output folder, whatever the builder.
        files = {f"notebooks/{name}": data for name, data in export.files.items()}
    else:
        files = {ZIP: archive(export.files, withheld_files(app))}
        _remove_sources(app)
        # Plain notebooks take the place of the sources that Sphinx has copied.
        for page in pages:
            if app.env.doc2path(page).endswith(".ipynb"):
                plain = export.files[export.name(source := f"{page}.ipynb")]
                files[f"_sources/{source}"] = plain  # The page's button.
                if source in app.env.dlfiles:  # The {download} role.
                    files[f"_downloads/{app.env.dlfiles[source][1]}"] = plain
    for name, content in files.items():
        Path(app.outdir, name).parent.mkdir(parents=True, exist_ok=True)
        Path(app.outdir, name).write_bytes(content)


def _remove_sources(app: Sphinx) -> None:
    """Sphinx copies each page's file, with its comments and removed cells."""
    offered = app.config.html_theme_options.get("use_download_button", True)
    for path in [] if offered else Path(app.outdir, "_sources").rglob("*"):
        if path.suffix in (".md", ".rst"):
            path.unlink()
