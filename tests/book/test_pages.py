"""Every page in Chromium. Typesetting is slow, so a page's tests share one visit."""

from types import SimpleNamespace

import pytest
from support.books import built_chapters, pages
from support.controls import check_explorer, check_question, run_notebook
from support.house import FRONT
from support.visits import (
    DESKTOP,
    OF_LOOKS,
    PHONE,
    broken_math,
    serious_findings,
    show,
    sideways_scroll,
    stranded_punctuation,
    switch,
    visit,
)
from support.widths import clipped_formulas, explorers_out_of_view

from lecturecode.interactive import Explorer, Quiz

JUDGED = {}


@pytest.fixture(scope="module", params=[*pages(), "book/api/bernoulli", "search"])
def opened(request, site, tab):
    """A page, with what was wrong on a phone in the dark and then on a wide screen."""
    path = site / f"{request.param}.html"
    with show(tab, path, width=360, theme="dark") as problems:
        assert tab.get_attribute("html", "data-theme") == "dark"
        math, clipped = broken_math(tab), clipped_formulas(tab)
        scroll = sideways_scroll(tab)
        # The other rules follow below, and test_theme.py has them for a phone's menus.
        phone = stranded_punctuation(tab) + serious_findings(tab, JUDGED, only=OF_LOOKS)
        # The formulas are empty boxes by now, which makes each step quicker.
        hidden = explorers_out_of_view(tab, width=PHONE, height=720)
        hidden += explorers_out_of_view(tab, width=853, height=480)
        switch(tab, width=DESKTOP, theme="light")
        assert tab.get_attribute("html", "data-theme") == "light"
        yield SimpleNamespace(
            name=request.param.removeprefix("book/"),
            page=tab,
            problems=problems,
            math=math,
            scroll=scroll,
            phone=phone,
            clipped=clipped,
            hidden=hidden,
            desktop=serious_findings(tab, JUDGED),
        )


def test_a_page_is_self_contained_typeset_and_accessible(opened):
    assert opened.problems + opened.math + opened.desktop == []


def test_a_page_fits_a_phone_and_is_accessible_in_the_dark(opened):
    assert opened.scroll == 0
    assert opened.phone == []


def test_no_formula_is_clipped_or_tiny_on_a_narrow_phone(opened):
    assert opened.clipped == []


def test_each_explorer_fits_one_view_on_a_phone_and_a_projector(opened):
    assert opened.hidden == []


def test_the_notebook_runs_and_every_control_on_the_page_agrees_with_it(opened, site):
    name, page = opened.name, opened.page
    is_chapter = name in [path.stem for path in built_chapters()]
    made = run_notebook(site, name) if is_chapter else []
    explorers = [each for each in made if isinstance(each, Explorer)]
    questions = [q for z in made if isinstance(z, Quiz) for q in z._questions.values()]
    if is_chapter and name not in FRONT:
        assert len(explorers) >= 2, "A chapter needs at least two explorers."
        assert len(questions) >= 2, "A chapter needs at least two quiz questions."

    for shown, explorer in zip(page.locator(".explorer").all(), explorers, strict=True):
        check_explorer(shown, explorer)
    forms = page.query_selector_all(".quiz form")
    for form, question in zip(forms, questions, strict=True):
        check_question(form, question)
    assert opened.problems == []


def test_the_index_leads_to_the_preface(site, browser):
    with visit(browser, site / "index.html") as (page, _):
        assert page.url.endswith("/book/preface.html")
