"""Listings of the library: the code that really runs, without its docstrings.

They read the installed package, which the chapters import. So a listing matches the
outputs, and a copy of the book needs no library folder.
"""

import ast
import inspect
import pkgutil
import sys
import textwrap
from itertools import accumulate
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.directives.code import LiteralInclude, LiteralIncludeReader
from sphinx.environment import BuildEnvironment

from lecturecode.course.site.api.examples import definition


def setup(app: Sphinx) -> None:
    app.add_directive("listing", _Listing)


class _Listing(LiteralInclude):
    """`{listing} lecturecode.linear.ridge`."""

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        try:
            code = _read(name, self.options, self.env)
        except (OSError, ValueError, SyntaxError) as error:
            raise self.warning(f"Cannot show {name}: {error}") from error
        block = nodes.literal_block(code, code, language="python")
        self.set_source_info(block)
        caption = nodes.paragraph(classes=["listing-file"])
        caption += nodes.literal(text=self.options.get("caption") or name)
        listing = nodes.container("", caption, block, classes=["listing"])
        self.add_name(listing)
        return [listing]


def _read(name: str, options: dict[str, Any], env: BuildEnvironment) -> str:
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"there is no such function or class ({error})") from error
    except ValueError as error:
        hint = "write a dotted name, such as lecturecode.linear.ridge"
        raise ValueError(hint) from error
    found = definition(found)
    if not (inspect.isfunction(found) or inspect.isclass(found)):
        raise ValueError("it is not a function, a method or a class")
    try:
        file = inspect.getfile(found)
    except TypeError as error:
        raise ValueError("it has no Python source") from error
    # The packages on the way to it decide what the name stands for.
    for owner in accumulate(name.split("."), "{}.{}".format):
        if source := getattr(sys.modules.get(owner), "__file__", None):
            env.note_dependency(source)
    env.note_dependency(file)
    options = options | {"pyobject": found.__qualname__}
    code, _ = LiteralIncludeReader(file, options, env.config).read()
    return _bare(textwrap.dedent(code))


def _bare(code: str) -> str:
    """Without docstrings or `@labeled`."""
    lines = dict(enumerate(code.splitlines(), start=1))
    for node in ast.walk(ast.parse(code)):
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        # Matching a table's labels is no part of any derivation.
        for decorator in node.decorator_list:
            if ast.unparse(decorator).startswith("labeled"):
                for number in range(decorator.lineno, (decorator.end_lineno or 0) + 1):
                    del lines[number]
        if ast.get_docstring(node) is not None and len(node.body) > 1:
            first = node.body[0].lineno
            last = node.body[0].end_lineno or first
            if not lines[last + 1].strip():
                last += 1
            for number in range(first, last + 1):
                del lines[number]
    return "\n".join(lines.values())
