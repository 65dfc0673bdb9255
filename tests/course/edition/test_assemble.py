"""An edition as the ordinary book that Sphinx is given. Nothing here runs Sphinx."""

import re
import shutil
import threading
from types import SimpleNamespace

import pytest
import yaml
from support.books import ROOT, edit, write_notebook

from lecturecode._tooling.errors import CommandError
from lecturecode._tooling.locks import alone
from lecturecode.course.build import pdf as printing
from lecturecode.course.build import website
from lecturecode.course.build.source import find_book, prepared
from lecturecode.course.edition import pages
from lecturecode.course.publish import files_in
from lecturecode.course.site.content.pages import as_notebook, markdown_cells

EXAMPLE = ROOT / "tests/grading/example"


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "edition.yml").write_text("version: 1\n")
    choose(tmp_path, "ridge")
    return tmp_path


def choose(folder, *names):
    entries = "".join(f"- file: book/{name}\n" for name in names)
    contents = f"format: jb-book\nroot: book/preface\nchapters:\n{entries}"
    (folder / "_toc.yml").write_text(contents)


def assembled(folder):
    with prepared(folder, folder / "_build/.lecturecode") as book:
        return book


def test_a_page_of_the_edition_wins_until_it_is_deleted(edition):
    (edition / "book/ridge.md").write_text("# Mine")
    book = assembled(edition) / "book"
    assert [path.name for path in book.glob("ridge.*")] == ["ridge.md"]
    (edition / "book/ridge.md").unlink()
    assembled(edition)
    [page] = book.glob("ridge.*")
    assert "# Learning as optimization" in page.read_text(encoding="utf-8")


def test_an_edition_keeps_its_pages_when_it_is_built_into_its_own_folder(edition):
    (edition / "book/ridge.md").write_text("# Mine")
    with prepared(edition, edition / ".lecturecode") as book:
        assert (book / "book/ridge.md").exists()


def test_only_an_edited_file_is_written_again(edition):
    def dates():
        book = assembled(edition)
        return {name: (book / name).stat().st_mtime_ns for name in files_in(book)}

    (edition / "book/notes.md").write_text("# One")
    before = dates()
    (edition / "book/notes.md").write_text("# Two")
    assert [name for name, date in dates().items() if date != before[name]] == [
        "book/notes.md"
    ]


def test_nothing_outside_book_and_static_is_taken(edition):
    for name in ("grades/ann.md", "_static/my.css", "book/.ipynb_checkpoints/a.ipynb"):
        (edition / name).parent.mkdir()
        (edition / name).write_text("mine")
    book = assembled(edition)
    mine = [name for name in files_in(book) if (book / name).read_bytes() == b"mine"]
    assert mine == ["_static/my.css"]


def test_the_first_page_maps_the_chosen_chapters_in_their_order(edition):
    choose(edition, "map", "likelihood")
    text = (assembled(edition) / "book/preface.ipynb").read_text()
    links = re.findall(r"\{doc\}`(?:[^`<]*<)?([^`>]+)", text)
    assert links == ["map", "likelihood"]
    assert "`likelihood`: Where does a loss come from?" in text


def prose(book, *names):
    paths = (path for name in names for path in book.glob(f"book/{name}.*"))
    return "\n".join(c.source for p in paths for c in markdown_cells(as_notebook(p)))


def test_a_three_week_edition_points_to_no_chapter_that_it_leaves_out(edition):
    chapters = ["ridge", "likelihood", "gaussian", "map", "posterior", "prediction"]
    listed = [*chapters, "setup", "notation", "glossary", "formulas", "data"]
    choose(edition, *listed)
    book = assembled(edition)
    text = prose(book, "preface", *listed)
    targets = re.findall(r"\{(?:doc|ref|eq|numref)\}`(?:[^`<]*<)?([^`>]+)", text)
    labels = re.findall(r"\((\S+)\)=|\$\$ \((\S+)\)|:label: (\S+)", text)
    known = {*listed, "api", "homework/index", *map("".join, labels)}
    assert set(targets) <= known
    assert not re.search(r"\bParts? [IV]+\b", text)

    terms = re.findall(r"(?m)^\*\*(.+?)\*\*", prose(book, "glossary"))
    assert {"Bayes' rule", "aleatoric uncertainty"} <= set(terms)
    assert "active learning" not in terms
    # Of a sentence or an entry that also says something else, the rest stays.
    for kept in (
        "{doc}`map` gives the coin one.",
        "can lose many digits to rounding.",
        "See {ref}`sec-prediction-counts`.",
        "| $B$ | the Beta function |",
    ):
        assert kept in text


def test_a_chapter_still_names_an_earlier_one_that_it_needs(edition):
    choose(edition, "gaussian")
    assert "You need {doc}`likelihood`" in prose(assembled(edition), "gaussian")


def test_an_edition_from_the_first_release_opens_whole(tmp_path, capsys):
    folder = shutil.copytree(ROOT / "tests/course/edition/released", tmp_path / "old")
    book = assembled(folder)
    config = yaml.safe_load((book / "_config.yml").read_bytes())
    assert config["title"] == "Statistics 301"
    assert config["author"] == "R. Doe, Fall 2027"
    assert "Add one and one" in prose(book, "notes")
    assert "zqreleased" not in prose(book, "notes")
    for name in ("waiting.ipynb", "waits.csv"):
        stored = folder / "handouts/waiting" / name
        assert (book / "book/homework" / name).read_bytes() == stored.read_bytes()
    # With the masters there too, the handouts that students have are not made again.
    shutil.copytree(EXAMPLE, folder / "homework")
    assembled(folder)
    assert "Making the handout" not in capsys.readouterr().out


def test_a_config_of_the_edition_adds_to_ours(edition):
    (edition / "_config.yml").write_text(
        "only_build_toc_files: false\nsphinx: {extra_extensions: [sphinx.ext.todo]}"
    )
    config = yaml.safe_load((assembled(edition) / "_config.yml").read_bytes())
    extensions = config["sphinx"]["extra_extensions"]
    assert extensions[-2:] == ["lecturecode.course._site", "sphinx.ext.todo"]
    assert config["only_build_toc_files"] is True


def test_a_clone_with_the_settings_file_holds_back_too(tmp_path):
    shutil.copytree(ROOT / "book", tmp_path / "book")
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, tmp_path)
    edit(
        tmp_path / "book/data.md", "# Data sets", "# D\n:::{solution} a\nzqsecret\n:::"
    )
    (tmp_path / "edition.yml").write_text("version: 1\nhold_back: book/data.md")
    assert b"zqsecret" not in (assembled(tmp_path) / "book/data.md").read_bytes()


def test_our_lecture_list_is_left_out_once_its_slide_is_gone(edition, monkeypatch):
    course = edition / "package"
    (course / "book/lectures").mkdir(parents=True)
    (course / "book/preface.md").write_text("# Preface")
    (course / "book/lectures/one.txt").write_text("A title\nridge: The path (3 min)\n")
    monkeypatch.setattr(pages, "COURSE", course)
    for slide, kept in ("The Path", True), ("Another", False):
        (edition / "book/ridge.md").write_text(f"# Mine\n:::{{slide}} {slide}\n:::")
        assert (assembled(edition) / "book/lectures/one.txt").exists() == kept


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("edition.yml", "version: 1\nhold_back: [rigde]", "Did you mean “ridge”"),
        ("_toc.yml", "root: book/prefase", "Did you mean “book/preface”"),
        ("_toc.yml", "format: jb-book\nroot: a\nparts: [{caption: A}]", "its caption"),
        ("_config.yml", "just words", "is not valid"),
        ("book/key.ipynb", (EXAMPLE / "waiting.ipynb").read_text(), "homework master"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_instructors_file(edition, file, content, message):
    (edition / file).write_text(content)
    with pytest.raises(CommandError, match=message) as caught:
        assembled(edition)
    assert str(caught.value).startswith(str(edition / file))


def test_an_error_names_the_original_of_each_copy(edition):
    mine = write_notebook(edition / "book/mine.ipynb")
    with (
        pytest.raises(CommandError) as caught,
        prepared(edition, edition / "_build/.lecturecode") as book,
    ):
        raise CommandError(f"{book / 'book/mine.ipynb'}, {book / 'book/ridge.ipynb'}")
    assert str(caught.value) == f"{mine}, {ROOT / 'book/ridge.ipynb'}"


def test_the_whole_book_is_not_built_by_a_slip(edition, monkeypatch):
    monkeypatch.chdir(edition / "book")
    with pytest.raises(CommandError, match="the edition's own folder"):
        find_book(None)
    (edition / "edition.yml").rename(edition / "edition.yaml")
    with pytest.raises(CommandError, match=r"Rename .*edition.yaml"):
        find_book(edition)


def test_a_second_build_into_one_folder_waits_for_the_first(tmp_path, capsys):
    order = []

    def second():
        with alone(tmp_path / "lock", other="build"):
            order.append("second")

    with alone(tmp_path / "lock", other="build"):
        (thread := threading.Thread(target=second)).start()
        while "Waiting for another" not in capsys.readouterr().out and not order:
            thread.join(0.05)
        order.append("first")
    thread.join()
    assert order == ["first", "second"]


def test_a_pdf_goes_once_it_holds_what_the_site_no_longer_does(edition, monkeypatch):
    pdf, site = edition / "_build/lecturecode.pdf", edition / "site"
    monkeypatch.setattr(website, "run_sphinx", lambda *_, **__: site)
    monkeypatch.setattr(website, "check_pdf", lambda *_: None)
    (latex := edition / "latex").mkdir()
    (tex := latex / "lecturecode.tex").write_text("all")
    monkeypatch.setattr(printing, "run_sphinx", lambda *_, **__: latex)
    monkeypatch.setattr(printing, "typeset", lambda _: tex)
    website.build(edition, pdf.parent, pdf=True)
    website.build(edition, pdf.parent)
    assert pdf.exists()
    (edition / "edition.yml").write_text("version: 1\nhold_back: [data]")
    website.build(edition, pdf.parent)
    assert not pdf.exists()
    pdf.write_text("with my notes")
    website.build(edition, pdf.parent)
    assert pdf.exists()


def test_handouts_follow_the_masters_and_outlive_them(edition, capsys, monkeypatch):
    masters = shutil.copytree(EXAMPLE, edition / "private")
    (edition / "edition.yml").write_text("version: 1\nhomework: private")
    choose(edition, "homework/waiting")
    book = assembled(edition)
    assert "Making the handout" in capsys.readouterr().out
    handout = (book / "book/homework/waiting.ipynb").read_bytes()
    assert b"grader.check" in handout
    assert files_in(edition / "handouts") == {
        *("masters.json", "waiting/waiting.ipynb", "waiting/waits.csv")
    }
    assert not any(b"BEGIN SOLUTION" in (book / n).read_bytes() for n in files_in(book))
    assembled(edition)
    assert "Making the handout" not in capsys.readouterr().out

    (masters / "waits.csv").write_text("changed")
    failed = SimpleNamespace(returncode=1, stderr="lecturecode: q1 fails")
    monkeypatch.setattr("subprocess.run", lambda *_, **__: failed)
    with pytest.raises(CommandError, match=r"made from .*waiting.ipynb: q1 fails"):
        assembled(edition)

    # As in the workflow, which has only what was committed.
    shutil.rmtree(masters)
    shutil.rmtree(edition / "_build")
    assert (assembled(edition) / "book/homework/waiting.ipynb").read_bytes() == handout
    choose(edition, "homework/hw1")
    with pytest.raises(CommandError, match="has no handout for hw1"):
        assembled(edition)

    masters.mkdir()
    choose(edition, "ridge")
    assert not (assembled(edition) / "book/homework/waiting.ipynb").exists()
    assert files_in(edition / "handouts") == {"masters.json"}
