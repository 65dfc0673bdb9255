"""`lecturecode build` on a small book: what it makes, and how it fails."""

import os
import re
import shutil

import pytest
from bs4 import BeautifulSoup
from support.books import (
    build,
    copy_library,
    edit,
    make_book,
    page_text,
    python,
    write_contents,
    write_notebook,
)
from support.warm import warm_python


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("built") / "my course é")
    return folder, build(folder)


@pytest.fixture
def book(built, tmp_path):
    """A book to edit, whose chapters have already run once."""
    folder = make_book(tmp_path / "course")
    cache = "_build/.lecturecode/outputs"
    shutil.copytree(built[0] / cache, folder / cache)
    return folder


def text(folder, name):
    return page_text(folder / f"_build/html/book/{name}.html")


def soup(folder, name):
    page = folder / f"_build/html/book/{name}.html"
    return BeautifulSoup(page.read_bytes(), "html.parser")


def chapters_run(log):
    return sorted(re.findall(r"\] ran (\w+)\.ipynb", log))


def test_the_build_names_its_source_shows_progress_and_runs_no_handout(built):
    folder, log = built
    assert str(folder) in log.splitlines()[0]
    assert chapters_run(log) == ["coins", "priors"]
    assert log.splitlines()[-1] == str(folder / "_build/html/index.html")
    assert "book/preface.html" in (folder / "_build/html/index.html").read_text()
    assert "The MLE is 0.75." in text(folder, "coins")


def test_a_listing_has_its_file_and_code_but_no_docstring(built):
    listing = soup(built[0], "coins").select_one(".listing").get_text()
    assert "lecturecode.bernoulli.mle" in listing
    assert "def mle(" in listing
    assert "return heads" in listing
    assert '"""' not in listing


def test_the_index_has_each_result_in_order_with_links_back(built):
    first, second = soup(built[0], "formulas").select(".result")
    assert r"\frac{N_1}{N}" in first.get_text()
    assert "test_mle_is_where_the_derivative_vanishes" not in first.get_text()
    assert {link["href"]: link.get_text() for link in first.select("a")} == {
        "coins.html#equation-eq-coins-long": "(1.1)",
        "api.html#lecturecode.bernoulli.mle": "lecturecode.bernoulli.mle()",
        "coins.html#finding-the-peak": "Finding the peak",
        "coins.html#equation-eq-coins-mle": "(1.2)",
    }
    assert "Adding counts, (2.1)" in second.get_text()


def test_a_page_is_stored_without_the_state_of_the_whole_book(built):
    stored = built[0] / "_build/.lecturecode/html/doctrees"
    assert b"BuildEnvironment" in (stored / "environment.pickle").read_bytes()
    for page in ("api", "coins", "formulas"):
        assert b"BuildEnvironment" not in (stored / f"book/{page}.doctree").read_bytes()


def test_a_link_keeps_the_mathematics_in_a_title(built):
    assert r"Page: Coins and \(\theta\)." in text(built[0], "priors")


def test_an_edit_reruns_only_changed_code_and_updates_other_pages(book):
    build(book)
    edit(
        book / "book/coins.ipynb",
        "$$ (eq-coins-long)",
        r"$$ (eq-coins-long)\n\n$$x$$ (x)",
    )
    edit(book / "book/coins.ipynb", "The MLE of a coin's bias", "Counting heads")
    assert chapters_run(build(book)) == []
    assert "by equation (1.3)" in text(book, "priors")
    assert "Counting heads" in text(book, "formulas")

    edit(book / "book/priors.ipynb", "Beta(2, 2)", "Beta(20, 2)")
    log = build(book)
    assert chapters_run(log) == ["priors"]
    assert "Reading 2 of 6 pages" in log
    assert "alpha=23" in text(book, "priors")
    index = (book / "_build/html/searchindex.js").read_text("utf-8")
    assert "Beta(20, 2)" in index
    assert "Counting heads" in index  # From a page that this build did not write.

    edit(book / "book/coins.ipynb", "(sec-coins-peak)=", "")
    assert "sec-coins-peak" in build(book, fails=True)


def test_new_equation_numbers_reach_just_the_pages_that_cite_them(book, tmp_path):
    citations = {
        "role": "{eq}`eq-coins-mle`",
        "numref": "{math:numref}`eq-coins-mle`",
        "link": "[](eq-coins-mle)",
        "anchor": "[](#eq-coins-mle)",
        "earlier": "{eq}`eq-coins-long`",
    }
    for name, citation in citations.items():
        (book / f"book/{name}.md").write_text(f"# {name}\n\nSee {citation}.\n")
    write_contents(book, "coins", "priors", *citations)
    build(book)
    written = book / "_build/.lecturecode/html/out/book/earlier.html"
    before = written.stat().st_mtime_ns

    label = "$$ (eq-coins-long)"
    edit(book / "book/coins.ipynb", label, label + r"\n\n$$x$$ (x)")
    build(book)
    assert written.stat().st_mtime_ns == before
    assert "See (1.3)." in text(book, "role")
    build(book, "--output", tmp_path / "fresh")
    for page in (tmp_path / "fresh/html/book").glob("*.html"):
        assert text(book, page.stem) == page_text(page), page.name

    edit(book / "book/coins.ipynb", "eq-coins-long", "eq-coins-renamed")
    assert "earlier.md:3" in build(book, fails=True)


def test_a_change_to_a_model_reaches_its_chapters_listings_and_api_alone(
    book, tmp_path
):
    env = copy_library(tmp_path / "library")
    write_notebook(
        book / "book/priors.ipynb",
        "import lecturecode\nlecturecode.gaussian.mle([1, 2])",
    )
    build(book, env=env)
    module = tmp_path / "library/lecturecode/bernoulli/__init__.py"
    edit(module, "heads / (heads + tails)", "tails / (heads + tails)")
    edit(module, "    Examples\n", "    A brand new remark.\n\n    Examples\n")
    os.utime(module, (0, 0))  # As a file restored from a backup has an older date.
    log = build(book, env=env)
    assert chapters_run(log) == ["coins"]
    assert "Reading 3 of 6 pages" in log  # With the API and the index of formulas.
    assert "The MLE is 0.25." in text(book, "coins")
    assert "return tails / (heads + tails)" in text(book, "coins")
    assert "A brand new remark." in text(book, "api")


def test_with_nothing_changed_sphinx_is_not_even_imported(built):
    code = "from lecturecode.course.cli import main; main(['build'])\n"
    page = built[0] / "_build/html/book/coins.html"
    before = page.read_bytes()
    page.unlink()
    done = python("-c", f"{code}import sys; print(*sys.modules)", cwd=built[0])
    assert "Nothing has changed" in done.stdout
    assert {"sphinx", "nbformat", "numpy"}.isdisjoint(done.stdout.split())
    assert page.read_bytes() == before


def test_a_change_outside_the_books_folder_is_a_change(book, tmp_path):
    (book / "book/preface.md").write_text("# Preface\n```{include} ../../a.txt\n```\n")
    (book / "_toc.yml").write_text("format: jb-book\nroot: book/preface\n")
    for words in ("First words.", "Other words."):
        (tmp_path / "a.txt").write_text(words)
        build(book)
        assert words in text(book, "preface")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "UserWarning: careful"),
        ("import os; os._exit(1)", "The kernel died"),
        ("import time; time.sleep(60)", "limit of 3 s"),
    ],
)
def test_a_failing_chapter_stops_the_build_naming_its_cell(book, code, cause):
    edit(book / "_config.yml", "timeout: 300", "timeout: 3")
    write_notebook(book / "book/priors.ipynb", "fine = 1", code)
    log = build(book, fails=True)
    assert "priors.ipynb failed in cell 3" in log
    assert code in log
    assert cause in log
    assert "execute.py" not in log
    assert not (book / "_build/html").exists()


def test_a_warning_also_fails_an_unchanged_second_run(book):
    edit(
        book / "book/coins.ipynb",
        "{listing} lecturecode.bernoulli.mle",
        "{listing} lecturecode.bernoulli.mel",
    )
    for _ in range(2):
        log = build(book, fails=True)
        assert "coins.ipynb, cell 1" in log
        assert "has no attribute 'mel'" in log


def test_references_to_an_omitted_chapter_become_plain_text(book):
    build(book)
    write_contents(book, "priors")
    build(book)
    note = soup(book, "priors").select_one(".note")
    chapter = r"“Coins and \(\theta\)”"
    assert [item.get_text() for item in note.select("li")] == [
        f"Page: {chapter}.",
        "Named page: the first chapter.",
        f"Equation: by an equation of {chapter}, it holds.",
        f"Section: “Finding the peak” in {chapter}.",
        "Named section: the peak.",
        f"Exercise: the exercise “Three heads” of {chapter}.",
        "Link: the coins.",
        f"Bare link: {chapter}.",
        "Label link: that peak.",
        "Heading link: those exercises.",
        "Another library: numpy.log().",
    ]
    assert note.select("a") == []
    assert len(soup(book, "formulas").select(".result")) == 1
    assert not (book / "_build/html/book/coins.html").exists()
    assert b"coins.html" not in (book / "_build/html/searchindex.js").read_bytes()


def test_mistyped_references_fail_also_in_a_shorter_course(book):
    typos = {
        "coinz": "{doc}`coinz`",
        "eq-coins-mel": "{eq}`eq-coins-mel`",
        "sec-coins-peek": "{ref}`sec-coins-peek`",
        "ex-coins-tails": "{numref}`ex-coins-tails`",
        "coin.ipynb": "[a link](coin.ipynb)",
        "sec-nowhere": "[a link](#sec-nowhere)",
        "bernoulli.mel": "{py:func}`lecturecode.bernoulli.mel`",
        "bernoulli.Betta": "{py:class}`lecturecode.bernoulli.Betta`",
        "numpy.logg": "{py:func}`numpy.logg`",
    }
    (book / "book/preface.md").write_text("\n\n".join(["# Preface", *typos.values()]))
    write_contents(book, "priors")
    log = build(book, fails=True)
    assert [typo for typo in typos if typo not in log] == []


def test_files_that_the_build_did_not_make_are_kept(book):
    mine = [book / "out" / name for name in ("a.txt", "html/CNAME", "html/index.html")]
    (book / "out/html").mkdir(parents=True)
    for path in mine:
        path.write_text("mine")
    assert str(mine[2]) in build(book, "--output", "out", fails=True)
    assert [path.read_text() for path in mine] == ["mine"] * 3

    mine.pop().unlink()
    build(book, "--output", "out")
    write_contents(book, "priors")
    build(book, "--output", "out")
    assert [path.read_text() for path in mine] == ["mine"] * 2


def test_jupyter_book_builds_it_too_and_the_two_can_take_turns(book):
    command = "from jupyter_book.cli.main import main; main()"
    done = warm_python("-c", command, "build", "--warningiserror", ".", cwd=book)
    assert done.returncode == 0, done.stdout
    assert chapters_run(done.stdout) == ["coins", "priors"]
    assert soup(book, "coins").select(".explorer input[type=range]")
    edit(book / "book/priors.ipynb", "Adding counts", "Summing counts")
    build(book)
    assert "Summing counts" in text(book, "priors")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("_toc.yml", None, "it has no _toc.yml"),
        ("_toc.yml", "root: book/nothing", "book/nothing"),
        ("_toc.yml", "parts: [", "_toc.yml"),
        ("_config.yml", "title: [", "_config.yml is not valid"),
        ("_config.yml", "just words", "_config.yml is not valid"),
        ("book/priors.ipynb", "{", "priors.ipynb is not a valid notebook"),
        ("book/priors.ipynb", "[]", "priors.ipynb is not a valid notebook"),
    ],
)
def test_a_broken_book_gets_a_message_and_no_traceback(book, file, content, message):
    if content is None:
        (book / file).unlink()
    else:
        (book / file).write_text(content)
    log = build(book, fails=True)
    assert message in log
    assert "Traceback" not in log


def test_a_missing_extra_says_what_to_install(tmp_path):
    code = (
        "import sys; sys.modules['jupyter_book'] = None\n"
        "from lecturecode.course.cli import main; sys.exit(main(['build']))"
    )
    done = python("-c", code, cwd=tmp_path)
    assert done.returncode == 1
    assert 'pip install ".[book]"' in done.stdout
    assert "jupyter-book" in done.stdout
    assert "install lecturecode" not in done.stdout
