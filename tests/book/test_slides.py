"""Every deck in Chromium, slide by slide."""

import pytest
from support import decks
from support.books import ROOT, built_chapters
from support.house import FRONT, LECTURES
from support.visits import settle, show, visit

NAMES = [path.stem for path in built_chapters() if path.stem not in FRONT]
NAMES += [path.stem for path in sorted(ROOT.glob("book/lectures/*.txt"))]
SCREENS = ({"width": 1280, "height": 720}, {"width": 1024, "height": 768})
PRINTED_HEIGHTS = """() => {
    const handout = document.querySelector(".handout");
    handout.style.display = "block";
    const heights = [...handout.querySelectorAll(".sheet")].map((s) => s.offsetHeight);
    handout.remove();
    return heights;
}"""


@pytest.mark.parametrize("name", NAMES)
def test_a_deck_is_a_whole_lecture_that_fits_the_screen(name, site, tab):
    with show(tab, site / f"slides/{name}.html", **SCREENS[0]) as problems:
        assert tab.locator("section.slide").count() > 15
        assert 50 <= decks.minutes(tab) / LECTURES.get(name, 1) <= 80
        for part in (".explorer", ".quiz", ".task", ".fragment", ".notes p + p"):
            assert tab.locator(part).count(), part
        assert tab.locator("mjx-merror, .lc-show, :checked:is(.quiz *)").count() == 0
        assert tab.locator(".sheet .math:not(:has(mjx-container))").count() == 0
        # Also the slides that were never shown, which a handout prints.
        tab.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert max(tab.evaluate(PRINTED_HEIGHTS)) <= 720
        problems += decks.lecture_faults(tab, work_figures=True)
        tab.set_viewport_size(SCREENS[1])
        settle(tab)
        problems += decks.lecture_faults(tab, work_figures=False)
    assert problems == []


def test_the_check_notices_a_slide_that_is_too_wide(site, browser):
    with visit(browser, site / f"slides/{NAMES[-1]}.html", **SCREENS[0]) as (page, _):
        page.locator(".sheet h2").last.evaluate("e => e.style.width = '3000px'")
        assert "overflows by" in decks.lecture_faults(page, work_figures=False)[-1]
