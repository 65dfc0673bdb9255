"""How a chapter becomes a deck, and how the deck behaves in a lecture."""

import io
import re
import shutil
import zipfile

import jupytext
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader
from support import browsers, decks
from support.books import ROOT, build
from support.tasks import require_runtime
from support.visits import settle, visit

from lecturecode._tooling.errors import CommandError
from lecturecode.course.slides.cut import Slide, cut
from lecturecode.course.slides.lectures import read_lecture

CHAPTER = r"""# Coins

:::{slide} Steps in $N$
:minutes: 4

Zebra first.

. . .

{show}`eq-coins-sum by line`
:::

Spoken words about $N_1$ and {eq}`eq-coins-sum`.

$$
\begin{aligned} a &= b \\ &= c \end{aligned}
$$ (eq-coins-sum)

:::{slide} Figure
{show}`explorer`
:::

```{code-cell}
from lecturecode.interactive import *

Explorer(
    lambda m: Plot(Panel(Line([0, 1], [0, m]), xlabel="x", ylabel="y"),
                   caption=f"m={m}"),
    controls={"m": Slider([1, 2, 3], label="Slope")},
    description="A line.",
)
```

:::{slide} Poll
{show}`question`
:::

```{code-cell}
Quiz(Question("Fair?", Option("No", feedback="Look again."),
              Option("Yes", feedback="It is.", correct=True)))
```

:::{slide} Write it
{show}`task`
:::

```{code-cell}
def twice(x):
    "Twice x, whether that is a number or an array, which then keeps its shape."
    return 2 * x

Task(twice, prompt="Double it.", inputs=[{"x": x} for x in range(3)],
     judge=lambda x: x + x)
```

:::{admonition} Hint
:class: hint dropdown

Secret.
:::

:::{slide} On paper
{show}`ex-coins-one`
:::

::::{exercise} One flip
:label: ex-coins-one

Find the MLE of one flip.

:::{admonition} Hint
:class: hint dropdown

Secret.
:::
::::

:::{slide} Too much
POINTS
:::

:::{slide} The end
:::
""".replace("POINTS", "".join(f"- Point {number}.\n" for number in range(1, 26)))
CLICKERS = [
    ("PageDown", "PageUp"),
    ("ArrowRight", "ArrowLeft"),
    ("ArrowDown", "ArrowUp"),
]


@pytest.fixture(scope="module")
def browser():
    """The whole one, as a lecturer has it."""
    with browsers.chromium(*browsers.WHOLE) as started:
        yield started


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = tmp_path_factory.mktemp("slides")
    (book / "book/lectures").mkdir(parents=True)
    shutil.copy(ROOT / "_config.yml", book)
    (book / "_toc.yml").write_text(
        "format: jb-book\nroot: start\nchapters: [{file: book/coins}]"
    )
    (book / "start.md").write_text("# Start\n")
    jupytext.write(jupytext.reads(CHAPTER, fmt="md:myst"), book / "book/coins.ipynb")
    lecture = "Short & <sweet>\ncoins: poll (7 min)\ncoins: Figure\n"
    (book / "book/lectures/short.txt").write_text(lecture)
    (book / "log.txt").write_text(build(book), encoding="utf-8")
    return book / "_build/html"


@pytest.fixture(scope="module")
def deck(site, browser):
    with visit(browser, site / "slides/coins.html") as (page, problems):
        yield page
    assert problems == []


def place(page):
    return page.evaluate("Reveal.getIndices().h")


def test_a_slide_shows_only_in_the_deck_to_which_its_chapter_links(site):
    assert "../slides/coins.html" in (site / "book/coins.html").read_text("utf-8")
    holders = []
    for path in filter(lambda path: path.is_file(), site.rglob("*")):
        contents = [path.read_bytes()]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                contents = list(map(archive.read, archive.namelist()))
        if "runtime" not in str(path) and any(b"Zebra first" in c for c in contents):
            holders.append(path.relative_to(site).as_posix())
    assert holders == ["slides/coins.html"]
    assert "Secret" not in (site / "slides/coins.html").read_text("utf-8")


def test_search_has_the_prose_but_no_slide_hint_or_answer(site):
    index = (site / "searchindex.js").read_text("utf-8")
    assert "Spoken words" in index
    assert "Double it." in index
    assert [s for s in ("Zebra", "Secret", "2 * x") if s in index] == []


def test_a_derivation_appears_a_line_at_a_time(deck):
    deck.evaluate("Reveal.slide(1)")
    rows = deck.locator(".present .sheet mjx-mtr:not(:has(mjx-mtr))")
    for shown in range(3):
        for number in range(2):
            expect(rows.nth(number)).to_be_visible(visible=number < shown)
        deck.keyboard.press("PageDown")
    assert place(deck) == 2


def test_the_speakers_view_has_the_prose_its_mathematics_and_the_minutes(deck):
    deck.evaluate("Reveal.slide(1)")
    with deck.expect_popup() as opened:
        deck.keyboard.press("s")
    with opened.value as view:
        notes = view.locator(".speaker-controls-notes .value")
        expect(notes).to_contain_text("4 min, until minute 4 of 16")
        expect(notes).to_contain_text("Spoken words")
        assert notes.locator("math msub").count() == 1


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_a_clicker_turns_the_page_after_a_slider_was_touched(deck, key):
    deck.evaluate("Reveal.slide(2)")
    slider = deck.get_by_role("slider")
    slider.click(position={"x": slider.bounding_box()["width"] - 5, "y": 10})
    expect(deck.locator(".present .lc-caption")).to_have_text("m=3")
    expect(slider).not_to_be_focused()
    deck.keyboard.press(key)
    assert place(deck) == 3


def test_a_poll_holds_its_answer_until_the_next_click_and_forgets_it(deck):
    deck.evaluate("Reveal.slide(3, 0, -1)")
    expect(deck.locator(".quiz").get_by_text("It is.")).to_be_hidden()
    deck.keyboard.press("PageDown")
    expect(deck.locator(".quiz").get_by_text("It is.")).to_be_visible()
    assert "lecturecode" not in deck.evaluate("Object.keys(localStorage).join()")


def test_a_poll_has_no_number(deck):
    deck.evaluate("Reveal.slide(3, 0, -1)")
    assert deck.locator(".present legend").inner_text() == "Fair?"


def start_typing(deck):
    require_runtime()
    # Python itself is not needed, and takes seconds to start.
    deck.evaluate("() => { lecturecode.python.start = () => {} }")
    deck.locator(".present .cm-content").click()
    deck.keyboard.press("Control+End")
    deck.keyboard.type(" n p s f")


def test_typing_in_an_editor_turns_no_page(deck):
    deck.evaluate("Reveal.slide(4, 0, -1)")
    start_typing(deck)
    for key in ("ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowUp", "Escape"):
        deck.keyboard.press(key)
        settle(deck)
    assert "n p s f" in deck.inner_text(".cm-content")
    assert deck.evaluate("Reveal.getState()")["indexf"] == -1
    assert (place(deck), deck.evaluate("Reveal.isOverview()")) == (4, False)
    expect(deck.locator(".cm-content")).not_to_be_focused()


@pytest.mark.parametrize(("forward", "back"), CLICKERS)
def test_a_clicker_alone_gives_the_lecture_and_comes_back(deck, forward, back):
    def click(key):
        """The slide that the room then sees, and whether that gives an answer."""
        deck.keyboard.press(key)
        settle(deck)
        text = deck.inner_text(".present .sheet")
        return place(deck), "It is." in text or "return 2 * x" in text

    deck.evaluate("Reveal.slide(0)")
    seen = [click(forward) for _ in range(7)]
    assert [number for number, _ in seen[:4]] == [1, 1, 1, 2]
    assert seen[4:] == [(3, False), (3, True), (4, False)]
    start_typing(deck)
    assert [click(forward) for _ in range(2)] == [(4, True), (5, False)]
    assert [click(back) for _ in range(2)] == [(4, False), (3, False)]
    assert [click(key) for key in (forward, back)] == [(3, True), (3, False)]
    # Nor does an answer stay that the lecturer gave with the mouse.
    deck.get_by_role("radio", name="Yes").check()
    deck.get_by_role("button", name="Check").click()
    expect(deck.locator(".quiz").get_by_text("It is.")).to_be_visible()
    assert [click(key) for key in (back, forward)] == [(2, False), (3, False)]
    assert [click(forward) for _ in range(9)][-1] == (7, False)


def test_a_task_and_its_answer_can_be_read_from_the_back(deck):
    for step in (-1, 0):
        deck.evaluate(f"Reveal.slide(4, 0, {step})")
        deck.set_viewport_size({"width": 1280, "height": 720})
        settle(deck)
        assert decks.faults(deck) == []
    assert deck.inner_text(".present pre").strip() == "def twice(x):\n    return 2 * x"


def test_the_build_names_a_slide_that_is_too_full_and_it_scrolls_at_a_click(site, deck):
    log = (site.parents[1] / "log.txt").read_text(encoding="utf-8")
    assert re.findall("book/coins: the slide “(.*)” is too full", log) == ["Too much"]
    deck.evaluate("Reveal.slide(6, 0, -1)")
    last = deck.get_by_text("Point 25.", exact=True)
    assert last.evaluate("(p) => parseFloat(getComputedStyle(p).fontSize)") >= 24
    expect(last).not_to_be_in_viewport()
    deck.keyboard.press("PageDown")
    expect(last).to_be_in_viewport(ratio=1)
    deck.keyboard.press("PageUp")
    expect(deck.get_by_text("Point 1.", exact=True)).to_be_in_viewport(ratio=1)


def test_the_overview_shows_the_slides_but_no_answer(deck):
    deck.evaluate("Reveal.slide(3, 0, -1); Reveal.next(); Reveal.next()")
    deck.keyboard.press("Escape")
    for title in ("Poll", "Write it", "On paper"):
        expect(deck.locator("h2", has_text=title)).to_be_visible()
    expect(deck.locator(".quiz").get_by_text("It is.")).to_be_hidden()
    deck.keyboard.press("Escape")


def test_a_handout_has_every_word_and_step_but_nothing_from_the_lecture(deck):
    deck.evaluate("Reveal.slide(4, 0, -1)")
    start_typing(deck)
    deck.keyboard.press("Escape")
    deck.evaluate("Reveal.slide(3, 0, -1); Reveal.next()")
    pages = [page.extract_text() for page in PdfReader(io.BytesIO(deck.pdf())).pages]
    # Two to a page, unless one is too full for that.
    assert len(pages) == 5
    assert "Write it" in pages[2] and "On paper" in pages[2]
    text = "".join("".join(pages).split())
    for words in (
        "Zebra",
        "which then keeps its shape.",
        "MLE of one",
        "25.",
        "The end",
    ):
        assert words.replace(" ", "") in text
    assert [s for s in ("Itis.", "2*x", "npsf", "Secret") if s in text] == []


def test_the_first_page_links_the_list_of_decks(site):
    page = BeautifulSoup((site / "start.html").read_bytes(), "html.parser")
    assert page.select_one("a[href='slides/index.html']").text.strip() == "Lectures"


def test_a_lecture_takes_the_slides_that_it_lists(site):
    page = BeautifulSoup((site / "slides/short.html").read_bytes(), "html.parser")
    titles = [title.text for title in page.select("h1, h2")]
    assert titles == ["Short & <sweet>", "Poll", "Figure"]
    index = BeautifulSoup((site / "slides/index.html").read_bytes(), "html.parser")
    assert index.select("li")[1].text == "Short & <sweet>: 9 minutes"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Title\ncoins: Pol", "line 2: coins has no slide “Pol”. Did you mean “Poll”"),
        ("Title\n\ndice: Poll", "line 3: no chapter called dice"),
        ("Title\nPoll", "line 2: write “chapter: the slide's title”"),
        ("Title\n", "needs a title, and then"),
    ],
)
def test_a_mistake_in_a_lecture_is_placed(tmp_path, text, cause):
    (path := tmp_path / "mine.txt").write_text(text)
    with pytest.raises(CommandError, match=cause):
        read_lecture(path, {"coins": [Slide("Poll", 2, "", "", "")]}, set())


def test_a_lecture_that_needs_a_dropped_chapter_is_left_out_aloud(tmp_path, capsys):
    (path := tmp_path / "mine.txt").write_bytes(b"\xef\xbb\xbfTitle\r\ndice: Poll\r\n")
    assert read_lecture(path, {}, {"dice"}) is None
    assert "leave out dice" in capsys.readouterr().out


def test_every_chapter_that_a_lecture_lacks_is_named_at_once(tmp_path, capsys):
    (path := tmp_path / "mine.txt").write_text("T\ndice: A\ncards: B\ndice: C")
    assert read_lecture(path, {}, {"dice", "cards", "urns"}) is None
    assert "leave out cards, dice." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [("table 2", "shows “table 2”, but 1 follow"), ("eq-no", "neither the label")],
)
def test_showing_what_is_not_there_names_the_slide(wanted, cause):
    html = (
        '<div class="lc-slide"><data data-name="Mine" value="1"></data><p>Mine</p>'
        f'<p><span class="lc-show">{wanted}</span></p></div><table></table>'
    )
    with pytest.raises(CommandError, match=f"book/a, slide “Mine”: .*{cause}"):
        cut(html, "book/a")


def test_a_display_in_a_derivation_is_not_counted_as_an_equation():
    html = (
        '<div class="lc-slide"><data data-name="Mine" value="2"></data><p>Mine</p>'
        '<p><span class="lc-show">equation</span></p></div><div class="cell_output">'
        '<div class="derivation"><div class="math">asked</div></div></div>'
        '<div class="math">derived</div>'
    )
    _, (slide,) = cut(html, "book/a")
    assert "derived" in slide.body and "asked" not in slide.body
