"""Sphinx itself, with Jupyter Book's configuration. Any warning fails."""

import gc
import io
import re
from pathlib import Path
from typing import Any

import jsonschema
import yaml
from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import strip_colors
from sphinx.util.docutils import docutils_namespace, patch_docutils

from lecturecode._tooling.errors import CommandError


def build_strictly(book: Path, work: Path, *, builder: str) -> list[Path]:
    """Build into `work/builder/out`. Returns what else the result was made from."""
    # Sphinx keeps millions of nodes alive. At Python's usual pace, looking among them
    # for garbage takes a sixth of its time.
    gc.set_threshold(50_000)
    config = _configuration(book, work)
    folder = work / builder
    warnings = io.StringIO()
    try:
        with patch_docutils(None), docutils_namespace():
            app = Sphinx(
                srcdir=book,
                confdir=None,
                outdir=folder / "out",
                doctreedir=folder / "doctrees",
                buildername=builder,
                confoverrides=config,
                status=None,
                warning=warnings,
            )
            # Last, so that the chapters have run.
            app.connect("env-before-read-docs", _announce_reading, priority=1000)
            app.connect("write-started", lambda *_: print("Writing", flush=True))
            copied = _copied_files(app)
            app.build()
            # Sphinx would go on publishing a file that no page uses any more.
            for name in copied - _copied_files(app):
                for suffix in ("", ".js"):  # A notebook is also there as a script.
                    (folder / "out" / f"{name}{suffix}").unlink(missing_ok=True)
    except SphinxError as error:
        cause = getattr(error, "orig_exc", None)
        message = str(cause if isinstance(cause, CommandError) else error)
        raise CommandError(_readable(warnings.getvalue()) + message) from error
    gc.freeze()  # Or Python would look through them all again before it exits.
    if text := _readable(warnings.getvalue()):
        raise CommandError(f"The build stopped at these warnings:\n{text.rstrip()}")
    return _inputs(app)


def _inputs(app: Sphinx) -> list[Path]:
    """Any of these may lie outside the book: the tools, and files that it names."""
    config = app.config
    named = [
        *(*config.html_static_path, *config.html_extra_path, *config.templates_path),
        *(config.html_logo, config.html_favicon),
        *(file for files in app.env.dependencies.values() for file in files),
        *(getattr(each.module, "__file__", "") for each in app.extensions.values()),
    ]
    return sorted({app.srcdir / name for name in named if name})


def _configuration(book: Path, work: Path) -> dict[str, Any]:
    path = book / "_config.yml"
    try:
        config, _ = get_final_config(
            user_yaml=path,
            cli_config={"latex_individualpages": False},
            sourcedir=book,
            raise_on_invalid=True,
        )
    except (yaml.YAMLError, jsonschema.ValidationError, ValueError) as error:
        raise CommandError(f"{path} is not valid: {error}") from error
    if "lecturecode.course._site" in config["extensions"]:
        config["lecturecode_cache"] = str(work / "outputs")
    if book in work.parent.parents:
        config["exclude_patterns"].append(work.parent.relative_to(book).as_posix())
    return config


def _copied_files(app: Sphinx) -> set[str]:
    kinds = {"_images": app.env.images, "_downloads": app.env.dlfiles}
    return {f"{k}/{name}" for k, files in kinds.items() for _, name in files.values()}


def _announce_reading(app: Sphinx, env: object, docnames: list[str]) -> None:
    print(f"Reading {len(docnames)} of {len(app.env.found_docs)} pages", flush=True)


def _readable(warnings: str) -> str:
    """MyST-NB numbers a notebook's lines as 10,000 × cell + line."""
    return re.sub(
        r"\.ipynb(?:\.rst)?:(\d+)(\d{4}):",
        lambda match: f".ipynb, cell {match[1]}:",
        strip_colors(warnings),
    )
