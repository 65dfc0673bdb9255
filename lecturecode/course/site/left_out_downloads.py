"""A handout or a chapter that the contents leave out is not offered for download."""

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join

from lecturecode._tooling.library import COURSE

_ASSIGNMENTS = "book/homework/index"


def is_left_out(env: BuildEnvironment, file: str) -> bool:
    """Any other unlisted notebook is an attachment, which its author meant."""
    page, _, suffix = file.rpartition(".")
    path = Path(env.srcdir, file)
    if suffix not in ("ipynb", "md") or page in env.found_docs or not path.is_file():
        return False
    if file.startswith("book/") and (COURSE / file).is_file():
        return True
    return suffix == "ipynb" and b'"otter":' in path.read_bytes()


def unlink(app: Sphinx, doctree: nodes.document) -> None:
    for link in list(doctree.findall(addnodes.download_reference)):
        if _leads_nowhere(app.env, link):
            kind = nodes.inline if link["refexplicit"] else nodes.literal
            link.parent.replace(link, kind(text=link.astext()))


def drop_assignments(app: Sphinx, doctree: nodes.document) -> None:
    """From their list, each `###` section that has nothing to download."""
    if app.env.docname != _ASSIGNMENTS:
        return
    for section in list(doctree.findall(nodes.section)):
        links = section.findall(addnodes.download_reference)
        gone = [_leads_nowhere(app.env, link) for link in links]
        if section.get("level") == 3 and gone and all(gone):
            section.parent.remove(section)


def _leads_nowhere(env: BuildEnvironment, link: nodes.Element) -> bool:
    return is_left_out(env, docname_join(env.docname, link["reftarget"]))
