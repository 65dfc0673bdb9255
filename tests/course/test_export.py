"""`lecturecode notebooks` on a small book: what it writes, keeps and refuses."""

import re
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from support.books import build, edit, make_book, write_contents
from support.warm import warm_python

AWKWARD = r"""
It costs \$5, or \$6. Type `{eq}` or ``a ` b``, not \*this\*.

| size $\|x\|$ | code |
|---|--:|
| $a$ | `a \| b` |

3. First, with {math}`x^2`:

   $$
   a = b \\ c = d
   $$ (eq-priors-steps)

4. Then {py:meth}`~lecturecode.bernoulli.Beta.pdf`, {doc}`api`, ![a dot](dot.svg)
   and {download}`coins.ipynb`.

````text
```{note}
:::
```
````

% For authors only.

<p class="aside">Given $a$, <img src="dot.svg" style="float:right"> then $b$.</p>

Wow\![a link](https://example.org/a) and <https://example.org/b>'s snake_case.

:::{admonition} Of my own
:class: exercise
One.

- Two.
:::

$$
a &= b \\

c &= d \tag{A}
$$
"""
GATED = [
    ":::{exercise-start} Gated\n:label: ex-gated\nRun this.\n:::",
    "given = 1",
    ":::{exercise-end}\n:::\n\n:::{solution-start} ex-gated\n:::",
    "needed = 2",
    "print(needed)",
    "print('for no reader')",
    ":::{solution-end}\n:::\n\n:::{solution} ex-gated\n:hidden:\nUnseen.\n:::",
    "after = 3",
    "<b>Last</b> words.",
]


def notebooks(book, *arguments, fails=False):
    done = warm_python("-m", "lecturecode.course", "notebooks", *arguments, cwd=book)
    assert done.returncode == (1 if fails else 0), done.stdout
    assert "Traceback" not in done.stdout
    return done.stdout


def append(path, *cells):
    notebook = nbformat.read(path, 4)
    notebook.cells += cells
    nbformat.write(notebook, path)
    return len(notebook.cells)


def cells(path):
    return nbformat.read(path, 4).cells


def prose(path):
    return "\n\n".join(c.source for c in cells(path) if c.cell_type == "markdown")


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Exported to `mine`, with a cell that leaves a file behind if it ever runs."""
    folder = make_book(tmp_path_factory.mktemp("export") / "my course é")
    (folder / "book/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (folder / "book/flips.csv").write_text("1,0,1")
    append(
        folder / "book/priors.ipynb",
        new_markdown_cell(AWKWARD),
        nbformat.v4.new_code_cell('open("ran", "w").write(open("flips.csv").read())'),
    )
    gated = [
        (nbformat.v4.new_code_cell if text[0].isalpha() else new_markdown_cell)(text)
        for text in GATED
    ]
    for removed in (3, 5, 7):
        gated[removed].metadata.tags = ["remove-cell"]
    append(folder / "book/priors.ipynb", *gated, nbformat.v4.new_code_cell("after"))
    coins = nbformat.read(folder / "book/coins.ipynb", 4)
    coins.cells[-2].outputs = [nbformat.v4.new_output("stream", text="1.0\n")]
    nbformat.write(coins, folder / "book/coins.ipynb")
    notebooks(folder, "mine")
    assert not (folder / "book/ran").exists()
    return folder


def test_it_writes_the_pages_and_their_files_and_nothing_else(book):
    assert set(contents(book / "mine")) == {
        "00-contents.ipynb",
        "preface.ipynb",
        "coins.ipynb",
        "priors.ipynb",
        "homework/hw1.ipynb",
        "dot.svg",
        "flips.csv",
    }
    assert re.findall(r"- \[(.*)\]\(", prose(book / "mine/00-contents.ipynb")) == [
        "Preface",
        r"1. Coins and $\theta$",
        "2. Priors",
        "hw1",
    ]


def test_each_kind_of_reference_becomes_a_link_with_the_sites_words(book):
    peak = "coins.ipynb#cell-id=sec-coins-peak"
    assert re.findall(r"^- (.*)", prose(book / "mine/priors.ipynb"), re.M)[:11] == [
        r"Page: [Coins and $\theta$](coins.ipynb).",
        "Named page: [the first chapter](coins.ipynb).",
        "Equation: by equation [(1.2)](coins.ipynb#cell-id=equation-eq-coins-mle), "
        "it holds.",
        f"Section: [Finding the peak]({peak}).",
        f"Named section: [the peak]({peak}).",
        "Exercise: [Exercise 1.1](coins.ipynb#cell-id=ex-coins-heads).",
        "Link: [the coins](coins.ipynb).",
        r"Bare link: [Coins and $\theta$](coins.ipynb).",
        f"Label link: [that peak]({peak}).",
        "Heading link: [those exercises](coins.ipynb#cell-id=exercises).",
        "Another library: `numpy.log()`.",
    ]


def test_an_exercise_has_a_hint_an_empty_cell_and_its_solution_as_text(book):
    exercise, hint, empty, solution, _ = cells(book / "mine/coins.ipynb")[-5:]
    assert "**Exercise 1.1 (Three heads)**" in exercise.source
    assert re.fullmatch(r"(?s)<details.*Hint.*Count the heads.*details>", hint.source)
    assert (empty.cell_type, empty.source) == ("code", "")
    assert solution.cell_type == "markdown"
    assert re.fullmatch(
        r"(?s)<details.*N_1 = N.*```python\nprint\(bern.*```text\n1.0\n```.*</details>",
        solution.source,
    )


def test_code_between_gates_runs_in_an_exercise_and_is_text_in_a_solution(book):
    found = cells(book / "mine/priors.ipynb")[-8:-1]
    exercise, given, empty, solution, hidden, words, last = (c.source for c in found)
    assert "(Gated)**\n\nRun this." in exercise
    assert (given, empty, last) == ("given = 1", "", "after")
    assert re.findall(r"python\n(.*)", solution) == ["needed = 2", "print(needed)"]
    assert (hidden, words) == ("# @title Code\nafter = 3", "<b>Last</b> words.")
    assert not re.search("Unseen|for no reader", str(cells(book / "mine/priors.ipynb")))


def test_explorers_and_quizzes_are_folded_and_other_code_is_not(book):
    code = [c for c in cells(book / "mine/coins.ipynb") if c.cell_type == "code"]
    folded = [c for c in code if c.metadata.get("jupyter", {}).get("source_hidden")]
    first_lines = [cell.source.splitlines()[0] for cell in folded]
    # Colab folds a cell that has both a title and this view.
    assert first_lines == ["# @title A line through the origin.", "# @title A quiz."]
    assert [cell for cell in code if cell.metadata.get("cellView") == "form"] == folded


def test_a_listing_shows_the_library_without_its_docstring(book):
    text = prose(book / "mine/coins.ipynb")
    assert "`lecturecode.bernoulli.mle`:\n\n```python\ndef mle(" in text
    assert '"""' not in text


@pytest.mark.parametrize(
    "expected",
    [
        r"<span>\$</span>5, or <span>\$</span>6.",
        r"Type `{eq}` or `` a ` b ``, not \*this\*.",
        r"| size $\vert{}x\vert{}$ | code |" "\n| :-- | --: |\n" r"| $a$ | `a \| b` |",
        "3. First, with $x^2$:\n\n   $$\n   \\begin{split}\n",
        "   \\tag{2.2}\n   $$\n\n4. Then `pdf()`, API, ![a dot](dot.svg) and ",
        "````text\n```{note}\n:::\n```\n````\n\n<p ",
        '<p class="aside">Given $a$, <img src="dot.svg" style="float:right"> then $b$.',
        r"Wow\![a link](https://example.org/a) and <https://example.org/b>’s snake_c",
        "**Of my own**\n\nOne.\n\n- Two.\n\n</blockquote>",
        "\\begin{split}\na &= b \\\\\nc &= d \\qquad\\text{(A)}\n\\end{split}",
    ],
)
def test_awkward_markdown_keeps_its_meaning(book, expected):
    assert expected in prose(book / "mine/priors.ipynb")


def test_another_run_restores_what_is_missing_and_touches_nothing_else(book, tmp_path):
    mine = shutil.copytree(book / "mine", tmp_path / "mine")
    (mine / "coins.ipynb").write_text("my work")
    (mine / "homework/hw1.ipynb").write_text("")
    (mine / "notes.txt").write_text("my notes")
    before = contents(mine)
    log = notebooks(book, mine)
    assert "Kept what was there already: all of them" in log
    assert "Reading" not in log

    (mine / "priors.ipynb").unlink()
    log = notebooks(tmp_path, "mine", "--source", book)
    assert contents(mine) == before
    assert "Wrote 1 of 7 files" in log
    kept = re.search("Kept.*", log)[0]
    assert "coins.ipynb" in kept
    assert "priors.ipynb" not in kept


def test_a_shorter_course_is_renumbered_and_can_grow_again(tmp_path):
    book = make_book(tmp_path)
    write_contents(book, "priors")
    notebooks(book, "mine")
    text = prose(book / "mine/priors.ipynb")
    assert "# 1. Priors" in text
    assert r"\tag{1.1}" in text
    assert r"Equation: by an equation of “Coins and $\theta$”, it holds." in text
    assert "Heading link: those exercises." in text
    assert "coins.ipynb" not in text + prose(book / "mine/00-contents.ipynb")
    assert not (book / "mine/coins.ipynb").exists()

    write_contents(book, "coins", "priors")
    notebooks(book, "mine")
    assert (book / "mine/coins.ipynb").exists()
    assert prose(book / "mine/priors.ipynb") == text


def test_a_mistake_fails_naming_its_page_and_cell(tmp_path):
    book = make_book(tmp_path)
    priors = append(book / "book/priors.ipynb", nbformat.v4.new_code_cell("Task(f)"))
    (book / "book/preface.md").write_text("# Preface\n\nSee {eq}`eq-coins-mel`.\n")
    log = notebooks(book, "mine", fails=True)
    assert re.search(rf"priors.ipynb, cell {priors}: a Task needs", log)
    assert re.search("preface.md.* not found: eq-coins-mel", log)
    assert not (book / "mine").exists()


def test_a_file_in_place_of_the_folder_is_refused_and_kept(book, tmp_path):
    (file := tmp_path / "mine").write_text("my work")
    assert "is a file" in notebooks(book, file, fails=True)
    assert file.read_text() == "my work"


def test_the_site_offers_the_same_notebooks_and_keeps_them_current(book, tmp_path):
    copy = shutil.copytree(book, tmp_path / "b", ignore=shutil.ignore_patterns("mine"))
    site = copy / "_build/html"
    build(copy)
    with zipfile.ZipFile(site / "lecturecode-notebooks.zip") as archive:
        for name, content in contents(book / "mine").items():
            assert archive.read(f"lecturecode-notebooks/{name}") == content
        assert len({entry.date_time for entry in archive.infolist()}) == 1
    [linked] = site.glob("_downloads/*/coins.ipynb")
    assert linked.read_bytes() == (book / "mine/coins.ipynb").read_bytes()

    # One equation fewer in the first chapter changes a number in the second.
    edit(copy / "book/coins.ipynb", "$$ (eq-coins-long)", "$$")
    edit(copy / "book/coins.ipynb", "{eq}`eq-coins-long`", "the text")
    build(copy)
    assert "by equation [(1.1)]" in prose(site / "_sources/book/priors.ipynb")
