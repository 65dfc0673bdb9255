"""Read a PDF of the book, and the site that it must agree with."""

import os
import shutil

import pytest
from support.books import parsed


def require_xelatex():
    if shutil.which("xelatex") is None:
        reason = "No XeLaTeX: `lecturecode build --pdf` says how to install it."
        if os.environ.get("CI") == "true":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)


def squeezed(*pages):
    return squeeze("".join(page.extract_text() for page in pages))


def squeeze(text):
    """With no white space, which a PDF does not store, and no ligatures."""
    text = "".join(text.split())
    ligatures = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    return text.translate(str.maketrans(ligatures))


def bookmarks(pdf, entries=None):
    """Each bookmark's title and the index of its page, in order."""
    for entry in pdf.outline if entries is None else entries:
        if isinstance(entry, list):
            yield from bookmarks(pdf, entry)
        else:
            yield entry.title, pdf.get_destination_page_number(entry)


def outline(pdf):
    return dict(bookmarks(pdf))


def numbers_on_site(path):
    """A page's numbered sections, equations and exercises, with no white space."""
    article = parsed(path).article
    numbers = article.select(".eqno, .caption-number")
    found = [tag.get_text().removesuffix("#") for tag in numbers]
    for number in article.select("h2 > .section-number"):
        # Only as far as the first formula, which each medium writes in its own way.
        words = number.next_sibling if isinstance(number.next_sibling, str) else ""
        found.append(number.get_text().strip(". ") + words)
    return ["".join(text.split()) for text in found]
