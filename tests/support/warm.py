"""A new Python process that has already imported the tools of a build.

Imports are most of the cost of building a small book. Each process here is forked from
one that has paid for them, and still imports `lecturecode` itself afresh.
"""

import gc
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_PRELOADED = """
    pytest ipykernel.kernelspec ipywidgets nbclient scipy.linalg scipy.special
    matplotlib.figure matplotlib.backends.backend_agg pygments.lexers.python
    jupyter_book.config myst_nb.sphinx_ext myst_parser.sphinx_ext.main sphinx_design
    sphinx_book_theme pydata_sphinx_theme sphinx_exercise sphinx.ext.autodoc
    sphinx.ext.napoleon sphinx.builders.html sphinx.builders.latex
    sphinx.builders.linkcheck sphinx.builders.epub3 sphinx.builders.texinfo
    sphinx.builders.manpage sphinx.domains.c sphinx.domains.cpp sphinx.application
    sphinx.domains.python sphinx.domains.javascript sphinx.ext.intersphinx
    sphinx_design.extension sphinx_external_toc.events sphinx_thebe sphinx_togglebutton
    myst_nb.ext.glue.directives bs4 filelock nbval.plugin pdb
""".split()  # noqa: SIM905

if "forkserver" in multiprocessing.get_all_start_methods():
    _processes = multiprocessing.get_context("forkserver")
    _processes.set_forkserver_preload(_PRELOADED)
else:
    _processes = multiprocessing.get_context("spawn")


def warm_python(*arguments, cwd, env=None):
    """As `books.python`, for the arguments `-m MODULE ...` or `-c CODE ...`."""
    arguments = [*map(str, arguments)]
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        settings = arguments, cwd, os.environ | (env or {}), log
        process = _processes.Process(target=_run, args=settings)
        process.start()
        try:
            process.join(900)
        finally:
            process.kill()
            process.join()
        output = log.read_text(encoding="utf-8")
    return subprocess.CompletedProcess(arguments, process.exitcode, output)


def _run(arguments, cwd, env, log):
    gc.freeze()  # A collection would copy every page that the fork shares.
    gc.set_threshold(50_000)
    with log.open("wb") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
            stream.reconfigure(encoding="utf-8", line_buffering=True)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    flag, *sys.argv = arguments
    if flag == "-m":
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        exec(sys.argv[0], {"__name__": "__main__"})
