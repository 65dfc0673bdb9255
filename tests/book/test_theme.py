"""The theme's own behavior, on a small chapter that uses every construct."""

import pytest
from playwright.sync_api import expect
from support.books import build, make_book
from support.visits import (
    DESKTOP,
    PHONE,
    broken_math,
    serious_findings,
    settle,
    sideways_scroll,
    visit,
)
from support.widths import clipped_formulas


@pytest.fixture(scope="module")
def chapter(tmp_path_factory):
    folder = make_book(tmp_path_factory.mktemp("theme"))
    (folder / "book/preface.md").write_text(
        "# Faults\n\n$\\nosuchcommand$ and \\$x^2\\$\n\n"
        '<img src="http://localhost:9/pixel.png">\n\n'
        + "Words in the usual color, and [a link](coins).\n\n"
        * 9
        + '<p style="color: #ccc">Pale words.</p>\n\n'
        '<p>Words hide <a href="#" style="all: unset; color: #333">it</a> well.</p>\n\n'
        '<div style="width: 900px">wide</div>\n\n<script>nothing()</script>\n'
    )
    build(folder)
    return folder / "_build/html/book/coins.html"


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("width", [DESKTOP, PHONE])
def test_every_construct_passes_at_each_width_and_theme(browser, chapter, width, theme):
    with visit(browser, chapter, width=width, theme=theme) as (page, problems):
        assert problems + broken_math(page) + serious_findings(page) == []
        assert sideways_scroll(page) == 0


def test_the_checks_notice_a_faulty_page(browser, chapter):
    faulty = chapter.with_name("preface.html")
    with visit(browser, faulty, width=PHONE) as (page, problems):
        assert "request: http://localhost:9/pixel.png" in problems
        assert "script: nothing is not defined" in problems
        assert len(broken_math(page)) == 2
        assert sideways_scroll(page) > 400
        judged = {}
        for _ in range(2):
            rules = {f.partition(":")[0] for f in serious_findings(page, judged)}
            assert rules >= {"image-alt", "color-contrast", "link-in-text-block"}


@pytest.mark.parametrize("selector", [".hint", ".solution", ".cell details"])
def test_a_fold_starts_closed_and_opens_by_keyboard(browser, chapter, selector):
    with visit(browser, chapter) as (page, _):
        page.reload()
        content = page.locator(f"{selector} > summary + *").first
        assert not content.is_visible()
        page.locator(f"{selector} > summary").first.press("Enter")
        assert content.is_visible()


def test_a_quiz_is_answered_by_keyboard(browser, chapter):
    with visit(browser, chapter) as (page, _):
        for form in page.locator(".quiz form").all():
            for right in form.locator("[data-correct] input").all():
                right.press("Space")
            form.locator("button").press("Enter")
            expect(form.get_by_role("status")).to_have_text("Correct.")
        assert page.locator(".quiz :checked").count() > 0


def test_a_long_equation_plainly_scrolls_by_keyboard_above_its_number(browser, chapter):
    with visit(browser, chapter, width=360) as (page, _):
        equation = page.locator("#equation-eq-coins-long > mjx-container")
        box = equation.bounding_box()
        number = page.locator("#equation-eq-coins-long .eqno").bounding_box()
        assert box["y"] + box["height"] <= number["y"] + 1
        assert number["x"] <= 360 - number["width"]
        assert "gradient" in equation.evaluate("e => getComputedStyle(e).background")
        own = [fault for fault in clipped_formulas(page) if r"\ell(\theta)" in fault]
        assert [fault[:7] for fault in own] == ["clipped"]
        assert equation.get_attribute("tabindex") == "0"
        equation.press("ArrowRight")
        page.wait_for_function("document.activeElement.scrollLeft > 0")
        page.set_viewport_size({"width": DESKTOP, "height": 900})
        settle(page)
        assert equation.get_attribute("tabindex") is None


def test_the_menu_button_hides_the_contents_on_a_wide_screen(browser, chapter):
    with visit(browser, chapter) as (page, _):
        contents = page.locator(".bd-links")
        expect(contents).to_be_in_viewport()
        page.locator("button.primary-toggle:visible").click()
        expect(contents).not_to_be_in_viewport()
        assert page.locator("dialog[open]").count() == 0


def test_the_menu_button_opens_the_contents_on_a_phone(browser, chapter):
    with visit(browser, chapter, width=PHONE) as (page, _):
        page.locator("button.primary-toggle:visible").click()
        page.locator(".bd-links a", has_text="Priors").click(timeout=10_000)
        page.wait_for_url("**/priors.html")


def test_on_a_phone_the_drawer_closes_after_a_tap_and_code_plainly_scrolls(
    browser, chapter
):
    with visit(browser, chapter, width=PHONE) as (page, _):
        code = page.locator("pre.scrolls").first
        assert "gradient" in code.evaluate("e => getComputedStyle(e).background")
        assert page.locator(".copybtn:visible").count() == 0
        page.locator("button.secondary-toggle:visible").click()
        page.locator("dialog[open] a", has_text="Exercises").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("#exercises > h2")).to_be_in_viewport()


def test_reload_and_back_keep_the_place_although_the_address_names_another(
    browser, chapter
):
    with browser.new_page(reduced_motion="reduce") as page:

        def place():
            page.wait_for_selector("html[data-ready]", state="attached")
            settle(page)
            return page.evaluate("scrollY")

        page.goto(f"{chapter.as_uri()}#exercises")
        assert place() > 800
        page.evaluate("scrollTo(0, 300)")
        page.reload()
        assert place() == pytest.approx(300, abs=2)
        page.locator(".bd-links a", has_text="Priors").click()
        page.wait_for_url("**/priors.html")
        page.go_back()
        assert place() == pytest.approx(300, abs=2)


def test_from_disk_the_notebook_button_downloads_the_notebook(browser, chapter):
    with visit(browser, chapter) as (page, _), page.expect_download() as download:
        page.get_by_role("link", name="Notebook").click()
        saved = download.value.path().read_bytes()
    assert download.value.suggested_filename == "coins.ipynb"
    assert saved == (chapter.parents[1] / "_sources/book/coins.ipynb").read_bytes()
