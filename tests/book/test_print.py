"""The real book as a PDF. Building it already fails on any fault that TeX can see."""

import re
import shutil
from contextlib import closing
from itertools import dropwhile, pairwise

import pytest
from pypdf import PdfReader
from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE
from support.books import ROOT, pages, parsed
from support.printed import numbers_on_site, require_xelatex, squeeze
from support.warm import warm_python

# The site is built already, so this is the rest of `lecturecode build --pdf`.
BUILD = """
import sys
from pathlib import Path
from lecturecode.course.build.pdf import build_pdf
build_pdf(Path.cwd(), Path(sys.argv[1]), Path(sys.argv[1]))
"""


@pytest.fixture(scope="module")
def file(book, request, tmp_path_factory):
    require_xelatex()
    work = tmp_path_factory.mktemp("print")
    for name in ("outputs", "html"):
        done = request.getfixturevalue("site").parent / ".lecturecode" / name
        if done.is_dir():
            shutil.copytree(done, work / name, ignore=shutil.ignore_patterns("out"))
    done = warm_python("-c", BUILD, work, cwd=book)
    assert done.returncode == 0, done.stdout
    return work / "lecturecode.pdf"


@pytest.fixture(scope="module")
def pdf(file):
    return PdfReader(file)


@pytest.fixture(scope="module")
def printed(book, file, pdf):
    """The text and the count of pictures on the sheets of each of the site's pages."""
    with closing(PdfDocument(file)) as sheets:
        texts = [sheet.get_textpage().get_text_bounded() for sheet in sheets]
        counts = [len([*sheet.get_objects([FPDF_PAGEOBJ_IMAGE])]) for sheet in sheets]
    starts = [pdf.get_destination_page_number(mark) for mark in chapter_marks(pdf)]
    spans = (slice(*ends) for ends in pairwise([*starts, len(texts)]))
    return {
        page: (squeeze("".join(texts[span])), sum(counts[span]))
        for page, span in zip(pages(book), spans, strict=True)
    }


def chapter_marks(pdf):
    """After the contents come the preface, and then the parts with their chapters."""
    _, preface, *rest = pdf.outline
    parts = dropwhile(lambda mark: isinstance(mark, list), rest)  # Its sections.
    inside = [mark for part in parts if isinstance(part, list) for mark in part]
    return [preface, *(mark for mark in inside if not isinstance(mark, list))]


def test_the_parts_are_those_of_the_contents(pdf):
    captions = re.findall(r"caption: (.+)", (ROOT / "_toc.yml").read_text())
    top = [mark.title for mark in pdf.outline if not isinstance(mark, list)]
    assert top[2:] == captions


@pytest.mark.parametrize("page", pages())
def test_a_page_is_printed_with_its_numbers_figures_and_answers(printed, site, page):
    path = site / f"{page}.html"
    article = parsed(path).article
    text, figures = printed[page]
    assert [number for number in numbers_on_site(path) if number not in text] == []
    assert figures == len(article.select(".explorer, figure.plot, img"))
    for words, selector in [
        ("Answers1.", ".quiz"),
        ("Hint.", ".hint"),
        ("Solution.", ".solution"),
        ("Holdswhen", ".result"),
    ]:
        assert text.count(words) == len(article.select(selector)), words
