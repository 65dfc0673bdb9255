"""The real book's notebooks, as a student gets them from the site."""

import io
import re
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from support.books import ROOT, built_chapters, pages, parsed, python
from support.warm import warm_python

from lecturecode._tooling.library import PACKAGE, library_files
from lecturecode.course.execute import code_cells, execute
from lecturecode.course.notebooks.archive import archive
from lecturecode.interactive._task.cells import split_task

ZIP = "lecturecode-notebooks.zip"
EXPORTED = [
    name.removeprefix("book/")
    for name in pages()
    if name not in ("book/api", "book/formulas")
]
HANDOUTS = [n for n in EXPORTED if n.startswith("homework/") and n != "homework/index"]
each_page = pytest.mark.parametrize("name", sorted(set(EXPORTED) - set(HANDOUTS)))


@pytest.fixture(scope="module")
def folder(site, tmp_path_factory):
    home = tmp_path_factory.mktemp("student")
    with zipfile.ZipFile(site / ZIP) as packed:
        packed.extractall(home)
    [only] = home.iterdir()
    return only


@cache
def cells(path):
    return nbformat.read(path, 4).cells


def rendered(cells):
    """As a reader that knows Markdown and dollar signs, but no MyST, shows them."""
    parser = MarkdownIt().enable("table").use(dollarmath_plugin, allow_labels=False)
    html = (parser.render(c.source) for c in cells if c.cell_type == "markdown")
    return BeautifulSoup("".join(html), "html.parser")


@cache
def shown(path):
    """For the tests that do not change it."""
    return rendered(cells(path))


def article(site, name):
    return parsed(site / f"book/{name}.html").article


@pytest.mark.parametrize("name", ["00-contents", *EXPORTED])
def test_a_notebook_is_valid_and_has_no_myst_left(folder, name):
    notebook = nbformat.read(folder / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    page = rendered(notebook.cells)
    assert not any("{" in "".join(code.get("class", "")) for code in page("code"))
    for literal in page.select("code, .math"):
        literal.clear()
    myst = r"(?m):::|\{[\w:-]+\}|^:[\w ]+:|\)=$|\b(eq|sec|ex)-[a-z]+-|\$\$|\*\*|\ufffd"
    assert not re.search(myst, page.get_text())


@each_page
def test_numbers_are_those_of_the_site(site, folder, name):
    theirs, ours = article(site, name), shown(folder / f"{name}.ipynb")

    def found(pattern, page, selector):
        matches = (re.search(pattern, tag.get_text()) for tag in page.select(selector))
        return [match[1] for match in matches if match]

    section, exercise = r"^([\d.]+\.) ", r"^(Exercise [\d.]+)"
    reference = r"^(\([\d.]+\)|Exercise [\d.]+)$"
    assert found(section, ours, "h1, h2, h3") == found(section, theirs, "h1, h2, h3")
    assert found(r"\\tag\{(.*)\}", ours, ".math") == found(r"\((.*)\)", theirs, ".eqno")
    assert found(exercise, ours, "blockquote > p:first-child") == found(
        exercise, theirs, ".exercise > .admonition-title"
    )
    assert found(reference, ours, "a") == found(reference, theirs, "a")


@each_page
def test_no_formula_listing_or_fold_of_the_site_is_lost(site, folder, name):
    theirs, ours = article(site, name), shown(folder / f"{name}.ipynb")
    folds = len(theirs.select("details.fold, .task details"))

    def bare(tag):
        delimiters = r"^\\[(\[]|\\[)\]]$|\\(begin|end)\{split\}"
        numbers = tag("span", class_="eqno", recursive=False)
        words = (part.text for part in tag if part not in numbers)
        return re.sub(delimiters, "", "".join("".join(words).split()))

    text = "".join(map(bare, ours.select(".math, pre"))).replace(r"\vert{}", "|")
    for piece in theirs.select(".math, .listing pre, details.fold pre"):
        if not piece.find_parent(class_=["cell_output", "eqno", "toctree-wrapper"]):
            assert bare(piece) in text
    assert len(ours("details")) == folds


@pytest.mark.parametrize("name", ["00-contents", *EXPORTED])
def test_every_link_leads_to_a_file_and_to_the_cell_it_names(folder, name):
    path = folder / f"{name}.ipynb"
    for link in shown(path)("a"):
        url = urlsplit(link["href"])
        if url.scheme:
            continue
        target = path.parent / unquote(url.path) if url.path else path
        assert target.is_file(), link
        sources = {f"cell-id={cell.id}": cell.source for cell in cells(target)}
        assert url.fragment in sources or (url.path and not url.fragment), link
        if number := re.fullmatch(r"\(([\d.]+)\)", link.text):
            assert rf"\tag{{{number[1]}}}" in sources[url.fragment]
        elif re.fullmatch(r"Exercise [\d.]+", link.text):
            assert f"**{link.text}" in sources[url.fragment]


def test_the_contents_link_every_page_in_reading_order(folder):
    links = rendered(cells(folder / "00-contents.ipynb"))("a")
    assert [link["href"] for link in links] == [f"{name}.ipynb" for name in EXPORTED]


@pytest.mark.parametrize("path", built_chapters(), ids=lambda path: path.stem)
def test_code_is_the_chapters_without_solutions_and_with_room_to_answer(folder, path):
    expected, solving = [], False
    for cell in cells(path):
        if cell.cell_type == "code" and not solving:
            task = split_task(cell.source)
            expected += [task.starter, task.check] if task else [cell.source]
        for gate in re.findall(r"\{(exercise|solution-\w+)\}", cell.source):
            expected += [""] if gate == "exercise" else []
            solving = gate == "solution-start"
    code = [cell for cell in cells(folder / path.name) if cell.cell_type == "code"]
    untitled = [re.sub(r"^# @title Code\n|(?<=^# )@title ", "", c.source) for c in code]
    assert untitled == expected


def test_a_button_gives_the_zips_notebook_and_a_handout_is_unchanged(site, folder):
    for name in [*(path.stem for path in built_chapters()), *HANDOUTS]:
        page = site / f"book/{name}.html"
        [url] = re.findall(r'href="([^"]*_sources/[^"]*)"', page.read_text("utf-8"))
        packed = (folder / f"{name}.ipynb").read_bytes()
        assert (page.parent / url).read_bytes() == packed
        if name in HANDOUTS:
            assert packed == (ROOT / f"book/{name}.ipynb").read_bytes()


def test_the_set_up_page_links_the_zip(site):
    link = article(site, "setup").find("a", string=ZIP)
    assert (site / "book" / link["href"]).samefile(site / ZIP)


def test_the_zip_has_the_same_bytes_when_it_is_packed_again(site, folder):
    names = [f"{name}.ipynb" for name in [*reversed(EXPORTED), "00-contents"]]
    again = archive({name: (folder / name).read_bytes() for name in names})
    assert again == (site / ZIP).read_bytes()


@pytest.fixture(scope="module")
def installed(folder, tmp_path_factory):
    """The folder into which pip has put the zip's library."""
    target = tmp_path_factory.mktemp("installed")
    (folder.parent / ".gitignore").write_text("*.csv\n")
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")
    install = ("-m", "pip", "install", *offline, "--target", target, "./library")
    done = python(*install, cwd=folder)
    assert done.returncode == 0, done.stdout
    return target


def test_students_install_the_library_from_the_zip_and_none_of_the_grader(folder):
    needs = re.findall(r"(?m)^[^#\n<>]+", (folder / "requirements.txt").read_text())
    assert needs == ["./library", "jupyterlab", "pandas"]


@pytest.mark.parametrize("code", ["import otter", "grader.export(pdf=False)"])
def test_students_install_otter_only_for_a_handout_that_calls_it(code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    packed = archive({"homework/hw.ipynb": nbformat.writes(notebook).encode()})
    needs = zipfile.Path(io.BytesIO(packed), f"{ZIP[:-4]}/requirements.txt").read_text()
    assert "otter-grader" in needs


def test_pip_installs_every_file_of_the_library_that_a_chapter_can_use(installed):
    for file in library_files():
        copy = installed / file.relative_to(PACKAGE.parent)
        assert copy.read_bytes() == file.read_bytes(), file


def test_a_notebook_runs_on_the_library_in_the_zip(folder, installed, tmp_path):
    """Since its files are ours, test_pages.py runs the others on our own."""
    path = folder / "likelihood.ipynb"
    env = {"PYTHONPATH": str(installed), "IPYTHONDIR": str(tmp_path)}
    done = warm_python("-m", "support.run_all", path.name, cwd=folder, env=env)
    assert done.returncode == 0, done.stdout
    assert str(installed / "lecturecode/__init__.py") in done.stdout.splitlines()


def test_a_kernel_starts_a_handout_on_that_library(folder, installed, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed))
    origin = nbformat.v4.new_code_cell(
        "import lecturecode; print(lecturecode.__file__)"
    )
    for name in HANDOUTS[:1]:
        path = folder / f"{name}.ipynb"
        notebook = nbformat.read(path, 4)
        # Unanswered, so only as far as its checks and imports.
        notebook.cells = [*code_cells(notebook)[:2], origin]
        execute({path: notebook}, timeout=300, on_done=lambda *_: None)
        assert origin.outputs[0].text.startswith(str(installed))
