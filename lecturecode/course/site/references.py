"""What a reference shows, kept checked and current also when one page has changed."""

import pkgutil

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import traverse_parent

from lecturecode._tooling.library import digest

_EQUATION = "displaymath"


def section_number(env: BuildEnvironment, page: str, anchor: str) -> str:
    """As in "2.1", or nothing. The anchor of a page's title is ""."""
    numbers = env.toc_secnumbers.get(page, {})
    return ".".join(map(str, numbers.get(anchor and f"#{anchor}") or ()))


def numbers_of(env: BuildEnvironment, page: str, kind: str) -> dict[str, str]:
    """Of its figures, its exercises or the like: by anchor, in the page's order."""
    numbers = env.toc_fignumbers.get(page, {}).get(kind, {})
    return {anchor: ".".join(map(str, number)) for anchor, number in numbers.items()}


def equation_number(env: BuildEnvironment, label: str) -> str:
    page, count = env.domaindata["math"]["objects"][label]
    if not (env.config.numfig and env.config.math_numfig):
        return str(count)
    return numbers_of(env, page, _EQUATION).get(nodes.make_id(f"equation-{label}"), "")


def require_python_targets(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.Element
) -> None:
    """Have Sphinx warn about a mistyped {py:func} and the like, as it does of {ref}."""
    # In an API entry Sphinx also tries to link words such as "array of shape (N,)".
    if node.get("refdomain") != "py" or any(traverse_parent(node, addnodes.desc)):
        return
    target = node["reftarget"]
    # A real object stays unlinked if it is another library's, or if the book has no
    # API reference.
    documented = target.startswith("lecturecode") and env.domaindata["py"]["objects"]
    if documented or not _exists(target):
        node["refwarn"] = True


def _exists(name: str) -> bool:
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return False
    return True


def restore_math_in_titles(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx flattens the title that a link shows, which would leave bare TeX."""
    titles = {
        math.parent.astext(): math.parent.children
        for contents in app.env.tocs.values()
        for math in contents.findall(nodes.math)
        if isinstance(math.parent, nodes.reference)
    }
    for text in list(doctree.findall(nodes.inline)):
        if isinstance(text.parent, nodes.reference) and text.astext() in titles:
            text[:] = [part.deepcopy() for part in titles[text.astext()]]


def pages_with_stale_references(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """All pages, once any label, title or number has changed, except an equation's.

    Sphinx by itself would leave "Exercise 2.3" on a page that nobody edited after that
    exercise has become 2.4, or is gone.
    """
    tables = [
        env.domaindata["std"]["labels"],
        env.domaindata["std"]["anonlabels"],
        env.domaindata["py"]["objects"],
        env.toc_secnumbers,
        {
            (name, kind): numbers
            for name, kinds in env.toc_fignumbers.items()
            for kind, numbers in kinds.items()
            if kind != _EQUATION
        },
        {name: title.astext() for name, title in env.titles.items()},
        {name: list(data.get("myst_slugs", ())) for name, data in env.metadata.items()},
    ]
    targets = digest(repr(sorted(table.items())) for table in tables)
    previous = vars(env).get("lecturecode_targets")
    vars(env)["lecturecode_targets"] = targets
    return [] if targets == previous else sorted(env.found_docs)


def note_citations(app: Sphinx, doctree: nodes.document) -> None:
    cited = {link["reftarget"] for link in doctree.findall(addnodes.pending_xref)}
    app.env.metadata[app.env.docname]["lecturecode_cited"] = cited


def pages_with_stale_equations(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Those that cite an equation which is new, gone, moved or numbered otherwise."""
    labels = env.domaindata["math"]["objects"].items()
    equations = {(name, place, equation_number(env, name)) for name, place in labels}
    previous = vars(env).get("lecturecode_equations", set())
    vars(env)["lecturecode_equations"] = equations
    changed = {label for label, *_ in equations ^ previous}
    pages = sorted(env.found_docs)
    return [page for page in pages if env.metadata[page]["lecturecode_cited"] & changed]
