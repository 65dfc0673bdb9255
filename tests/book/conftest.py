"""The built website: the whole book, or with `--chapter NAME` that page alone."""

import os
import shutil
import time
from pathlib import Path

import pytest
from support import house, one_chapter
from support.books import ROOT, pages
from support.visits import new_tab
from support.warm import warm_python


def pytest_collection_modifyitems(config, items):
    here, added = Path(__file__).parent, house.added_pages()
    exempt = [
        test
        for test in items
        if here in test.path.parents
        and test.name.partition("[")[0] not in house.FOR_ANY_PAGE
        and any(one_chapter.is_about(test, name) for name in added)
    ]
    if exempt:
        config.hook.pytest_deselected(items=exempt)
        items[:] = [test for test in items if test not in exempt]
    if (name := config.option.chapter) is None:
        return
    if f"book/{name}" not in pages():
        raise pytest.UsageError(
            f"_toc.yml lists no page book/{name}. Name one that it lists, as in "
            "`make chapter NAME=ridge`."
        )
    items[:] = [
        test
        for test in items
        if here not in test.path.parents or one_chapter.is_about(test, name)
    ]


def pytest_terminal_summary(terminalreporter, config):
    if added := house.added_pages():
        terminalreporter.write_line(
            f"Only nbval and links are checked in {', '.join(sorted(added))}. To hold "
            "a page to all our rules, list it in tests/support/house.py."
        )
    if name := config.option.chapter:
        page = one_chapter.folder(name) / f"html/book/{name}.html"
        if page.exists():
            terminalreporter.write_line(f"The page is {page}")


@pytest.fixture(scope="module")
def tab(browser):
    """For many visits in a row, which then share the compiled MathJax and axe."""
    with new_tab(browser) as page:
        page.add_init_script("localStorage.clear()")
        yield page


@pytest.fixture(scope="session")
def book(pytestconfig):
    """The folder with the _toc.yml from which `site` is built."""
    name = pytestconfig.option.chapter
    return one_chapter.write_book(name) if name else ROOT


@pytest.fixture(scope="session")
def site(book, tmp_path_factory):
    """The folder with index.html. Set LECTURECODE_SITE to reuse a finished build."""
    if book != ROOT:
        done = warm_python(
            "-m", "lecturecode.course", "build", "--output", "..", cwd=book
        )
        if done.returncode:
            pytest.exit(done.stdout, returncode=1)
        return book.parent / "html"
    if built := os.environ.get("LECTURECODE_SITE"):
        return Path(built).resolve()
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    output, log = shared / "site", shared / "site.log"
    # Whichever worker makes the folder builds the site, and the others wait for it.
    try:
        output.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 960
        while not log.exists() and time.monotonic() < deadline:
            time.sleep(0.5)
    else:
        source = _whole_book(shared / "whole")
        # The next run repeats only the chapters whose code or models have changed.
        outputs, kept = output / ".lecturecode/outputs", ROOT / "_build/tests/outputs"
        if kept.exists():
            shutil.copytree(kept, outputs)
        command = ("support.kernels", "lecturecode.course", "build", "--output", output)
        done = warm_python("-m", *command, cwd=source)
        if outputs.exists():
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(outputs, kept)
        (output / "log").write_text(done.stdout, encoding="utf-8")
        (output / "log").replace(log)
    if not (output / "html/index.html").exists():
        pytest.fail(log.read_text(encoding="utf-8"), pytrace=False)
    return output / "html"


def _whole_book(copy):
    """The tests read the solutions, also in a clone that holds some back."""
    if not (ROOT / "edition.yml").exists():
        return ROOT
    shutil.copytree(ROOT / "book", copy / "book")
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, copy)
    return copy
