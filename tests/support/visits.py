"""Open a built page as a reader would, and note whatever goes wrong."""

import json
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

DESKTOP, PHONE = 1366, 390
# The rules of axe that judge what a page's own content looks like.
OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# Colors are most of axe's time, and the book's words and links have a few dozen looks.
# So it judges the first three of each look: the same type on the same layers of paint.
# It passes no verdict on a lone character, so those are a look of their own.
_THREE_OF_EACH_LOOK = """(judged) => {
    const layers = new Map(), counts = (window.judged = JSON.parse(judged));
    const behind = (element) => {
        if (!element) return "";
        if (!layers.has(element)) {
            const s = getComputedStyle(element);
            const clear = s.backgroundColor === "rgba(0, 0, 0, 0)" && s.opacity === "1"
                && s.backgroundImage === "none";
            const lifted = !["static", "relative"].includes(s.position);
            const own = clear && !lifted ? "" : [
                s.backgroundColor, s.backgroundImage.slice(0, 80), s.opacity,
                lifted && [element.localName, element.classList],
            ];
            layers.set(element, behind(element.parentElement) + own);
        }
        return layers.get(element);
    };
    const look = (element) => {
        const s = getComputedStyle(element);
        return [behind(element), s.color, s.fontSize, s.fontWeight, s.textShadow];
    };
    const looks = {
        "color-contrast": (text) => [look(text), /\\w\\w/.test(text.textContent)],
        "link-in-text-block": (link) => [
            look(link), getComputedStyle(link).textDecoration, look(link.parentElement),
        ],
    };
    for (const [id, lookOf] of Object.entries(looks)) {
        const matches = ((window.rules ??= {})[id] ??= axe._audit.getRule(id).matches);
        axe.configure({ rules: [{ id, matches(element, ...rest) {
            const key = `${id} ${lookOf(element)}`, count = counts[key] ?? 0;
            if (count === 3 || !matches.call(this, element, ...rest)) return false;
            counts[key] = count + 1;
            return true;
        } }] });
    }
}"""


def new_tab(browser):
    page = browser.new_page(reduced_motion="reduce", offline=True)
    page.set_default_timeout(120_000)
    return page


@contextmanager
def visit(browser, path, **view):
    with new_tab(browser) as page, show(page, path, **view) as problems:
        yield page, problems


@contextmanager
def show(page, path, *, width=DESKTOP, height=900, theme="light"):
    """Typesets the file with its folds open. Yields a growing list of its problems."""
    problems = []

    def note_error(message):
        if message.type == "error":
            problems.append(f"console: {message.text}")

    listeners = {
        "requestfailed": lambda request: problems.append(f"request: {request.url}"),
        "pageerror": lambda error: problems.append(f"script: {error}"),
        "console": note_error,
    }
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        page.goto(path.as_uri())
        page.wait_for_selector("html[data-ready]", state="attached")
        page.evaluate(
            "document.querySelectorAll('article details').forEach(d => d.open = true)"
        )
        settle(page)
        yield problems
    finally:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        # Or the next change of size would lay this page out again.
        page.evaluate("document.documentElement.style.display = 'none'")


def switch(page, *, width, theme):
    """Resize the window, and change the system's theme, with the page open."""
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=theme)
    settle(page)


def settle(page):
    """Wait until the page's script has answered a change of layout."""
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3])"
        " await new Promise(requestAnimationFrame) }"
    )


def broken_math(page):
    """TeX that MathJax refused or skipped, and markup that shows as text."""
    return page.evaluate(
        r"""() => {
        const found = [...document.querySelectorAll("mjx-merror")].map(
            (error) => error.dataset.mjxError);
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const verbatim = "pre, code, script, style, noscript, mjx-container";
        while (texts.nextNode()) {
            const { data, parentElement } = texts.currentNode;
            const markup = /\$.*\$|\\[a-zA-Z(\[]|:::|\{(eq|ref|doc|numref|py:\w+)\}/;
            if (markup.test(data) && !parentElement.closest(verbatim)) found.push(data);
        }
        return found;
    }"""
    )


def stranded_punctuation(page):
    """Text whose opening punctuation has wrapped away from the formula before it."""
    return page.evaluate(
        """[...document.querySelectorAll("span.math mjx-container")].flatMap((math) => {
        const text = math.nextSibling ?? math.parentElement.nextSibling;
        if (!/^[.,;:?!)]/.test(text?.data ?? "")) return [];
        const mark = new Range();
        mark.setStart(text, 0);
        mark.setEnd(text, 1);
        const { left } = mark.getBoundingClientRect();
        return left < math.getBoundingClientRect().right - 1 ? [text.data] : [];
    })"""
    )


def sideways_scroll(page):
    """By how many pixels the page, or the theme's frame for it, is too wide."""
    return page.evaluate(
        """Math.max(...[...document.querySelectorAll("html, .bd-article-container")]
            .map((box) => box.scrollWidth - box.clientWidth))"""
    )


def serious_findings(page, judged=None, *, only=None):
    """What axe-core finds. Check the mathematics first, since this empties it.

    Pages that share the dict `judged` do not repeat a look that has passed on another.
    """
    # MathJax's glyphs are most of a page's elements, and so of axe's time, yet hold no
    # text for it to judge. Each formula becomes an empty box of the same size, and what
    # a screen reader gets becomes plain text.
    page.evaluate(
        """[...document.querySelectorAll("mjx-math")]
        .map((math) => [math, math.offsetWidth, math.offsetHeight])
        .forEach(([math, width, height]) => {
            math.replaceChildren();
            math.style.cssText = `width: ${width}px; height: ${height}px`;
        });
        document.querySelectorAll("mjx-assistive-mml math")
        .forEach((math) => math.replaceChildren(math.textContent))"""
    )
    # Most of the rest are the colored words of code. One of each color will do.
    page.evaluate(
        """document.querySelectorAll("pre").forEach((pre) => {
            const seen = new Set();
            for (const span of pre.querySelectorAll(":scope > span[class]")) {
                const look = span.className + /\\w\\w/.test(span.textContent);
                if (seen.has(look)) span.replaceWith(span.textContent);
                seen.add(look);
            }
            pre.normalize();
        })"""
    )
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    page.evaluate(_THREE_OF_EACH_LOOK, json.dumps(judged or {}))
    violations = page.evaluate(
        """async (only) => {
        const runOnly = only ?? axe.getRules()
            .map(({ ruleId }) => axe._audit.getRule(ruleId))
            .filter((rule) => rule.enabled && !rule.tags.includes("experimental"))
            .filter((rule) => !["minor", "moderate"].includes(rule.impact))
            .map((rule) => rule.id);
        const options = { runOnly, resultTypes: ["violations"], preload: false };
        return (await axe.run(options)).violations;
    }""",
        only,
    )
    if judged is not None and not violations:
        judged |= json.loads(page.evaluate("JSON.stringify(judged)"))
    return [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"][:3]
    ]
