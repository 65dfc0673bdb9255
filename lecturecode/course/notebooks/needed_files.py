"""The files that a page's code imports or names, which go wherever the page goes."""

import ast
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from lecturecode.course.execute import code_cells

# Under these the rest of a cell is Python.
_WRAPPERS = ("%%time", "%%capture", "%%prun")
# What IPython makes of a line that starts with % or !.
_COMMANDS = ("run_line_magic", "system", "getoutput")


def syntax_tree(code: str) -> ast.Module:
    if code.lstrip().startswith(_WRAPPERS):
        code = code.lstrip().partition("\n")[2]
    with suppress(SyntaxError, ValueError):  # IPython's reader is much slower.
        return ast.parse(code)
    try:
        return ast.parse(TransformerManager().transform_cell(code))
    except (SyntaxError, ValueError):  # The cell is skipped, or is meant to fail.
        return ast.Module([], [])


def needed_files(path: Path, notebook: NotebookNode) -> set[Path]:
    """A name in a comment does not count, and neither does one that is computed."""
    unread, found = [cell.source for cell in code_cells(notebook)], set[Path]()
    names: set[str] = set()
    while unread:
        names.update(name for code in unread for name in _names(syntax_tree(code)))
        # As in Path("data") / "flips.csv", or sys.path.append("code").
        named = (path.parent / name for name in names if not os.path.isabs(name))  # noqa: PTH117
        packages = (file.parent for file in found if file.suffix == ".py")
        folders = {path.parent, *filter(os.path.isdir, named), *packages}
        files = {Path(os.path.normpath(f / n)) for f in folders for n in names}
        new = set(filter(os.path.isfile, files)) - found
        unread = [f.read_text("utf-8", "replace") for f in new if f.suffix == ".py"]
        found |= new
    return found


def _names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if text:
                yield text
            case ast.Call(ast.Attribute(attr=call), [*_, ast.Constant(str(line))]) if (
                call in _COMMANDS
            ):
                yield from (word.strip("\"'") for word in line.split())
            case ast.Import(names):
                yield from (file for each in names for file in _modules(each.name))
            case ast.ImportFrom(module, names):
                for each in names:
                    yield from _modules(f"{module or ''}.{each.name}".lstrip("."))


def _modules(name: str) -> Iterator[str]:
    """The files that importing `name` may run."""
    while name:
        yield from (name.replace(".", "/") + end for end in (".py", "/__init__.py"))
        name = name.rpartition(".")[0]
