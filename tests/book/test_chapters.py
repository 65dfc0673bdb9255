"""What the chapters print is what the library computes today."""

from xml.etree import ElementTree

import nbformat
import pytest
from support.books import ROOT, chapters, copy_library, edit
from support.warm import warm_python

from lecturecode.course.execute import code_cells

each_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def nbval(*arguments, env=None):
    # In a process of its own, so that all of a chapter's cells share one kernel
    # however the tests are spread over workers.
    options = ("--nbval", "-q", "-p", "nbval.plugin", "-p", "no:cacheprovider")
    env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "--color=no"} | (
        env or {}
    )
    return warm_python("-m", *arguments, *options, cwd=ROOT, env=env)


@pytest.fixture(scope="module")
def report(request, tmp_path_factory):
    """Of one run of nbval, on all the chapters that this session is to check."""
    tests = (test for test in request.session.items if "report" in test.fixturenames)
    paths = [
        test.callspec.params["path"] for test in tests if test.path == request.path
    ]
    file = tmp_path_factory.mktemp("nbval") / "report.xml"
    done = nbval("support.kernels", "pytest", *paths, f"--junitxml={file}")
    assert done.returncode in (0, 1), done.stdout
    return ElementTree.parse(file)


@each_chapter
def test_strict_nbval_reproduces_every_output(report, path):
    checked = report.findall(f".//testcase[@classname='book.{path.name}']")
    assert len(checked) == len(code_cells(nbformat.read(path, 4)))
    faults = [f"{cell.get('name')}: {part.text}" for cell in checked for part in cell]
    assert not faults, "\n".join(faults)


@each_chapter
def test_every_code_cell_was_executed_in_order_and_stores_only_text(path):
    cells = code_cells(nbformat.read(path, 4))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert all(set(out.get("data", ())) <= {"text/plain"} for out in cell.outputs)


@each_chapter
def test_no_cell_opts_out_of_nbval(path):
    for cell in nbformat.read(path, 4).cells:
        assert "NBVAL_" not in cell.source
        assert not any(tag.startswith("nbval") for tag in cell.metadata.get("tags", []))


def test_nbval_fails_once_a_formula_is_wrong(tmp_path):
    env = copy_library(tmp_path)
    formula = "heads / (heads + tails)"
    edit(
        tmp_path / "lecturecode/bernoulli/__init__.py",
        formula,
        "heads / (heads + tails + 1)",
    )
    done = nbval("pytest", "-x", ROOT / "book/likelihood.ipynb", env=env)
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout


def test_nbval_on_the_book_folder_takes_the_chapters_and_no_handout():
    lines = nbval("pytest", "--collect-only", "book").stdout.splitlines()
    collected = {line.partition("::")[0] for line in lines if "::" in line}
    assert collected == {f"book/{path.name}" for path in chapters()}
