"""Pictures pasted into a cell, and words for a picture that has none."""

import os
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx

from lecturecode.course.site.content.pages import as_notebook


def find_files(app: Sphinx, doctree: nodes.document) -> None:
    """A picture's address may be written as a URL is, or name an attachment."""
    pasted = []
    for picture in doctree.findall(nodes.image):
        name = unquote(picture["uri"])
        if name.startswith("attachment:"):
            pasted.append(picture)
        elif ":" not in name and os.path.isfile(app.env.relfn2path(name)[1]):  # noqa: PTH113
            picture["uri"] = name
    if not pasted:
        return
    notebook = as_notebook(Path(app.env.doc2path(app.env.docname)))
    for picture in pasted:
        name = unquote(picture["uri"].removeprefix("attachment:"))
        # MyST-NB numbers a notebook's lines as 10,000 × cell + line.
        number = (get_source_line(picture)[1] or 0) // 10_000
        for cell in (*notebook.cells[number - 1 : number], *notebook.cells):
            if forms := cell.get("attachments", {}).get(name):
                kind, data = next(iter(forms.items()))
                picture["uri"] = f"data:{kind};base64,{''.join(data.split())}"
                break


def describe(app: Sphinx, doctree: nodes.document) -> None:
    """Docutils would use the file's name, which for a cell's figure is a hash."""
    for picture in doctree.findall(nodes.image):
        if "alt" in picture:
            continue
        picture["alt"] = "A picture"
        holder = picture.parent
        while holder is not None and not isinstance(holder, nodes.figure):
            if "cell_output" in holder["classes"]:
                picture["alt"] = "The figure that this cell draws"
            holder = holder.parent
        if holder is not None and (caption := holder.next_node(nodes.caption)):
            picture["alt"] = caption.astext()
