"""Every step that we add to a Sphinx build, in the order in which they run.

Sphinx announces each stage of a build as an event. Under each event stand the
functions that it calls, top to bottom. They run after those of Sphinx and the other
extensions, unless they stand above `OTHERS`.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from myst_nb.sphinx_ import HideInputCells, SelectMimeType
from myst_parser.mdit_to_docutils.transforms import ResolveAnchorIds
from sphinx.builders.latex.transforms import ShowUrlsTransform
from sphinx.transforms.post_transforms.images import ImageDownloader

from lecturecode.course.notebooks import extension as notebooks
from lecturecode.course.pdf import extension as pdf
from lecturecode.course.pdf import media, tree
from lecturecode.course.site import (
    content,
    edition,
    folds,
    formulas,
    items,
    left_out_downloads,
    links,
    listings,
    omitted,
    outputs,
    practice,
    references,
    search,
    theme,
    versions,
)
from lecturecode.course.site.api import entries, examples, modules, source, uses
from lecturecode.course.site.content import displays, pictures, structure
from lecturecode.course.slides import extension as slides
from lecturecode.course.slides import markup

Step = Callable[..., Any]
OTHERS = None

#: The `setup(app)` of each declares its directives, roles, nodes and settings.
DECLARATIONS: list[ModuleType] = [
    content,
    edition,
    folds,
    formulas,
    links,
    listings,
    markup,
    modules,
    notebooks,
    outputs,
    pdf,
    practice,
]

STEPS: dict[str, list[Step | None]] = {
    # Starting.
    "config-inited": [
        edition.require_our_command,
        theme.configure,
        content.configure,
        notebooks.configure,
        OTHERS,  # The table of contents names the root page.
        pdf.configure,
    ],
    "builder-inited": [
        theme.note_foreign_files,
        OTHERS,
        search.replace_sphinx_search,
        theme.install_assets,
        pdf.install,
    ],
    "env-get-outdated": [outputs.pages_with_replaced_files],
    "env-before-read-docs": [
        formulas.read_the_index_last,
        outputs.run_chapters,
    ],
    # Reading each page that has changed.
    "source-read": [outputs.supply_outputs],
    "autodoc-process-signature": [entries.public_signature],
    "autodoc-process-docstring": [entries.one_attribute_a_field, examples.add_imports],
    "doctree-read": [
        edition.require_no_solution,
        left_out_downloads.unlink,
        pictures.find_files,
        links.follow_html,
        OTHERS,  # Sphinx looks for each picture's and download's file.
        entries.qualify,
        entries.follow_the_library,
        uses.collect,
        formulas.collect,
        references.note_citations,
        items.note_items,
        outputs.note_dates,
        structure.adopt_nodes,
    ],
    # Choosing which other pages to write again, now that everything has its number.
    "env-get-updated": [
        uses.pages_with_stale_links,
        references.pages_with_stale_references,
        references.pages_with_stale_equations,
    ],
    # Writing each page.
    "missing-reference": [references.require_python_targets],
    "doctree-resolved": [
        markup.drop_from_print,
        source.link,
        folds.fold_boxes,
        notebooks.link_the_zip,
        tree.prepare,
        displays.rewrite,  # The PDF's items arrive as formulas, and are taken by now.
    ],
    "html-page-context": [
        edition.restore_author,
        practice.write_problems,
        theme.drop_unused_assets,
        theme.add_download_button,
        slides.cut_page,
        search.read_page,  # Without its slides.
    ],
    "html-collect-pages": [search.add_search_page],
    # Writing what is made from all the pages.
    "build-finished": [
        search.write_index,
        items.write_manifest,
        notebooks.write,
        slides.write_decks,
        links.require_built_files,
        versions.add_to_addresses,
        theme.write_notebook_scripts,
        theme.record_new_files,
    ],
}

# Some steps must run in the middle of Sphinx's own work on a page, where it has no
# event. Each list runs just before the transform of Sphinx under which it stands.
WHILE_READING: dict[Any, list[Step]] = {
    ResolveAnchorIds: [left_out_downloads.drop_assignments, structure.complete],
}
WHILE_WRITING: dict[Any, list[Step]] = {
    # Before any reference is resolved.
    SelectMimeType: [omitted.unlink, links.resolve, media.print_html_outputs],
    ImageDownloader: [media.convert_pictures],
    # Before the page takes on any form that only HTML has.
    HideInputCells: [
        uses.link,
        references.restore_math_in_titles,
        pictures.describe,
        notebooks.cut_into_cells,
    ],
    # Before footnotes and citations are gathered.
    ShowUrlsTransform: [media.add_notes],
}
