"""Working on a task in Chromium, and what the site remembers."""

import json
import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect
from support.books import ROOT, build, python, write_notebook
from support.tasks import check, require_runtime, serve

HEAD = "def coin(y):\n    "
RIGHT = f"{HEAD}return np.mean(y)"
TASK = '''import numpy as np
from lecturecode import bernoulli
from lecturecode.interactive import Option, Question, Quiz, Task

def coin(y):
    """The MLE."""
    return np.sum(y) / len(y)

Task(coin, prompt="Write it.", judge=bernoulli.mle,
     inputs=[{"y": [1, 0, 1]}, {"y": [0, 0, 0, 1]}, {"y": [1, 1, 1, 1, 1]}])'''
QUIZ = """Quiz(Question("Is it fair?", Option("Yes", feedback="It is.", correct=True),
                 Option("No", feedback="Look again.")))"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "_toc.yml").write_text(
        "format: jb-book\nroot: start\nchapters: [{file: coins}]"
    )
    (folder / "start.md").write_text("# Start\n\nWelcome.\n")
    notebook = nbformat.read(write_notebook(folder / "coins.ipynb", TASK, QUIZ), 4)
    filler = "Words.\n\n" * 40
    notebook.cells += [
        nbformat.v4.new_markdown_cell(f"{filler}## Far down\n\n{filler}")
    ]
    nbformat.write(notebook, folder / "coins.ipynb")
    return folder


@pytest.fixture(scope="module")
def host(book):
    """Serves the site twice, at /one and /two."""
    require_runtime()
    build(book)
    for name in ("one", "two"):
        (book / f"_build/{name}").symlink_to(book / "_build/html")
    with serve(book / "_build") as address:
        yield address


def open_page(context, address):
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.goto(address)
    return page


@pytest.fixture(scope="module")
def running(browser, book, host):
    """One page from disk for several tests, since Python takes seconds to start."""
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        yield open_page(context, (book / "_build/html/coins.html").as_uri())


@pytest.fixture
def task(running):
    task = running.locator(".task")
    task.scroll_into_view_if_needed()
    task.locator(".cm-content").wait_for()
    return task


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        # These tests are not about Python, formulas or icons, which are slow to start.
        slow = re.compile(r"/(python-\d+|tex-chtml|fontawesome)\.js")
        context.route(slow, lambda route: route.abort())
        yield context


def code_of(page):
    editor = page.locator(".task .cm-content")
    page.locator(".task").scroll_into_view_if_needed()
    return editor.inner_text()


def test_python_loads_only_once_an_editor_is_entered_and_shows_progress(task):
    pieces = task.page.locator("script[src*='python-']")
    assert pieces.count() == 0
    task.get_by_role("textbox").click()
    expect(task.get_by_role("progressbar")).to_be_visible()
    assert check(task).startswith("Not written yet.")
    expect(task.get_by_role("progressbar")).to_be_hidden()
    assert pieces.count() > 1


def test_the_cell_that_makes_a_task_is_not_shown(task):
    assert "judge=" not in task.page.inner_text("article")


def test_the_keyboard_indents_undoes_checks_and_leaves(task):
    keys, editor = task.page.keyboard, task.get_by_role("textbox")
    editor.fill("")
    keys.type("def coin(y):\nreturn y.mean()")
    keys.press("ArrowLeft")
    keys.press("Tab")
    assert editor.inner_text() == f"{HEAD}    return y.mean()"
    keys.press("Control+z")
    assert editor.inner_text() == f"{HEAD}return y.mean()"
    keys.press("Control+Enter")
    expect(task).to_have_attribute("data-state", "passed")
    for key in ("Escape", "Tab"):
        keys.press(key)
    expect(task.get_by_role("button", name="Check")).to_be_focused()
    # Passing through by Tab alone changes nothing.
    for key in ("Shift+Tab", "Tab"):
        keys.press(key)
    expect(task.get_by_role("button", name="Check")).to_be_focused()
    assert editor.inner_text() == f"{HEAD}return y.mean()"


def test_what_a_student_prints_stays_text(task):
    said = check(task, f"{HEAD}print('<img src=x>'); raise ValueError('<b>no</b>')")
    assert "<img src=x>" in said
    assert "<b>no</b>" in said
    assert task.locator("img, b").count() == 0


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "stopped after 4 seconds"),
        ("return sum(range(10**15))", "stopped after 7 seconds"),
        ("import os; os._exit(1)", "crashed Python"),
        ("return np.ones((10**5, 10**5))", "too much memory"),
        ("return coin(y)", "calls itself without end"),
        ("return [0] * 10**10", "too much memory"),
        ("return np.zeros(10**10)", "too much memory"),
        ("return input()", "gets its data as arguments"),
        ("return np.random.seed(0)\nnp.random.seed = 42", "raised an error"),
    ],
)
def test_the_next_check_works_after_the_worst(task, body, message):
    assert message in check(task, HEAD + body)
    assert task.get_attribute("data-state") == "failed"
    assert task.get_by_role("textbox").inner_text() == HEAD + body
    assert (
        check(task, f"{RIGHT}\nnp.random.seed(0)")
        == "Correct. Your function is right on all 3 inputs."
    )


def test_a_passed_task_and_its_code_survive_a_new_tab(task):
    check(task, RIGHT)
    with open_page(task.page.context, task.page.url) as page:
        assert code_of(page) == RIGHT
        assert page.get_attribute(".task", "data-state") == "passed"
        assert page.text_content(".lc-progress") == "1/2"


def test_a_failed_download_is_named_and_tried_again(context, host):
    page = open_page(context, f"{host}/one/coins.html")
    assert "Python could not start" in check(page.locator(".task"), RIGHT)
    with page.expect_request("**/python-0.js"):
        check(page.locator(".task"))


def work(page, code="# mine"):
    page.get_by_role("textbox", name="Your code").fill(code)
    page.get_by_role("radio", name="Yes").check()
    page.locator(".quiz").get_by_role("button").click()


def test_drafts_answers_and_the_place_survive_and_stay_in_their_course(context, host):
    with open_page(context, f"{host}/one/coins.html") as page:
        work(page)
        page.evaluate("document.getElementById('far-down').scrollIntoView()")
        page.wait_for_function("lecturecode.store.get('place').section")
    page = open_page(context, f"{host}/one/start.html")
    assert page.locator("#your-progress li").all_inner_texts() == [
        "1 of 1 question solved, 1 unaided at the first try",
        "0 of 1 task solved",
    ]
    page.get_by_role("link", name="Continue: coins › Far down").click()
    expect(page).to_have_url(f"{host}/one/coins.html#far-down")
    expect(page.locator(".quiz [role=status]")).to_have_text("Correct.")
    assert code_of(page) == "# mine"
    page.goto(f"{host}/two/coins.html")
    expect(page.get_by_role("radio", name="Yes")).not_to_be_checked()
    assert "def coin" in code_of(page)


def test_two_tabs_keep_each_others_work(context, host):
    first, second = (open_page(context, f"{host}/one/coins.html") for _ in range(2))
    first.get_by_role("textbox", name="Your code").fill("# first")
    second.get_by_role("radio", name="No").check()
    expect(first.get_by_role("radio", name="No")).to_be_checked()
    expect(second.locator(".cm-content")).to_have_text("# first")
    first.reload()
    assert code_of(first) == "# first"


def offer(page, content):
    file = {"name": "p.json", "mimeType": "application/json", "buffer": content}
    page.evaluate("document.querySelector('.lc-outcome').textContent = ''")
    page.set_input_files("input[type=file]", file)
    return page.locator(".lc-outcome:not(:empty)").inner_text()


def test_progress_is_exported_reset_and_imported_and_a_bad_file_changes_nothing(
    context, host
):
    chapter = open_page(context, f"{host}/one/coins.html")
    work(chapter, "# σ²")
    page = open_page(context, f"{host}/one/start.html")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    good = download.value.path().read_bytes()
    saved = json.loads(good)
    assert saved["version"] == 2
    late = {"draft coins task/coin": {"value": "# lost", "time": 9e15}}
    ferns = {"done ferns task/spores": {"value": True, "time": 1}}
    for content, cause in [
        (good[:-20], "damaged"),
        (b"[]", "not a file that Export made"),
        (b" " * 6_000_000, "limit of 5 MB"),
        (saved | {"version": 3}, "newer version"),
        (saved | {"course": "Botany", "entries": ferns}, "another course, “Botany”"),
        (saved | {"entries": late | {"done x": {"value": 3, "time": 1}}}, "damaged"),
    ]:
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        assert cause in offer(page, data)
        assert code_of(chapter) == "# σ²"

    page.on("dialog", lambda dialog: dialog.accept())
    for name in ("Reset", "Undo"):
        page.get_by_role("button", name=name).click()
    assert page.evaluate("lecturecode.store.get('draft coins task/coin')") == "# σ²"
    page.get_by_role("button", name="Reset").click()
    expect(chapter.locator(".cm-content")).to_contain_text("def coin")
    expect(chapter.get_by_role("radio", name="Yes")).not_to_be_checked()
    # As an editor on Windows would save it.
    assert "Imported" in offer(page, b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n"))
    expect(chapter.locator(".cm-content")).to_have_text("# σ²")
    chapter.get_by_role("textbox", name="Your code").fill("# later")
    page.wait_for_function(
        "lecturecode.store.get('draft coins task/coin') == '# later'"
    )
    offer(page, good)
    assert page.evaluate("lecturecode.store.get('draft coins task/coin')") == "# later"


def test_with_storage_blocked_the_page_works_and_says_so(context, host):
    context.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw Error('No') }})"
    )
    page = open_page(context, f"{host}/one/coins.html")
    work(page)
    expect(page.locator(".quiz [role=status]")).to_have_text("Correct.")
    expect(page.get_by_text("not saving your work")).to_be_visible()
    assert code_of(page) == "# mine"


def test_without_npm_the_site_is_whole_and_says_what_is_missing(
    browser, book, host, tmp_path
):
    bare = {"LECTURECODE_CACHE": str(tmp_path / "cache"), "PATH": str(tmp_path)}
    fetched = python("-m", "lecturecode.course", "fetch", cwd=book, env=bare)
    assert fetched.returncode == 1
    assert "npm, which is not installed" in fetched.stdout
    shutil.copytree(book / "_build/.lecturecode", tmp_path / ".lecturecode")
    assert "run `lecturecode fetch`" in build(book, "--output", tmp_path, env=bare)
    with browser.new_page() as page:
        page.goto((tmp_path / "html/coins.html").as_uri())
        text = page.inner_text(".task")
        assert "def coin(y):" in text
        assert "Notebook button" in text
        assert page.locator(".task .lc-check").count() == 0


def test_a_verdict_stays_only_with_the_code_that_earned_it(task):
    editor, status = task.get_by_role("textbox"), task.get_by_role("status")
    check(task, RIGHT)
    editor.fill(f"{HEAD}return 7")
    expect(status).to_have_text("You passed this task before, but not with this code.")
    assert task.get_attribute("data-state") is None
    assert "same for every input" in check(task)
    editor.fill(f"{HEAD}return 8")
    expect(task.get_by_text("Before your last change")).to_be_visible()
    assert task.get_attribute("data-state") is None
    task.get_by_role("button", name="Earlier code").click()
    task.get_by_role("button", name="Restore the code that passed").click()
    assert editor.inner_text() == RIGHT
    assert task.get_attribute("data-state") == "passed"


def test_in_a_narrow_window_a_result_is_short_and_the_way_out_is_shown(task):
    check(task, f"{HEAD}for n in range(999): print('word ' * 30)")
    assert task.get_by_role("status").bounding_box()["height"] < 720
    task.get_by_role("textbox").click()
    expect(task.get_by_text("Esc, then Tab")).to_be_visible()


def test_start_again_can_be_taken_back_even_on_the_next_visit(context, host):
    page = open_page(context, f"{host}/one/coins.html")
    page.get_by_role("textbox", name="Your code").fill("# an hour's work")
    page.get_by_role("button", name="Start again").click()
    expect(page.get_by_role("button", name="Restore this code")).to_be_visible()
    page.reload()
    assert "def coin" in code_of(page)
    page.get_by_role("button", name="Earlier code (1)").click()
    page.get_by_role("button", name="Restore this code").click()
    assert code_of(page) == "# an hour's work"


def test_a_guess_or_a_look_at_the_answer_is_not_counted_as_unaided(context, host):
    page = open_page(context, f"{host}/one/coins.html")
    for choice in ("No", "Yes"):
        page.get_by_role("radio", name=choice).check()
        page.locator(".quiz").get_by_role("button").click()
    page.get_by_text("Show the answer").click()
    page.evaluate("lecturecode.outcomes.noteTry(document.querySelector('.task'), true)")
    page.goto(f"{host}/one/start.html")
    assert page.locator("#your-progress li").all_inner_texts() == [
        "1 of 1 question solved, 0 unaided at the first try",
        "1 of 1 task solved, 0 unaided at the first try",
    ]


def test_the_course_comes_first_until_there_is_progress(context, host):
    def panel_is_first():
        page.goto(f"{host}/one/start.html")
        panel, words = page.locator("#your-progress"), page.get_by_text("Welcome.")
        return panel.bounding_box()["y"] < words.bounding_box()["y"]

    page = open_page(context, f"{host}/one/coins.html")
    assert not panel_is_first()
    page.goto(f"{host}/one/coins.html")
    work(page)
    assert panel_is_first()


@pytest.mark.parametrize("granted", ["true", "false"])
def test_an_export_is_asked_for_unless_the_browser_will_keep_the_work(
    context, host, granted
):
    context.add_init_script(
        f"""navigator.storage.persisted = async () => {granted};
        navigator.storage.persist = async () => (window.asked = true, {granted});"""
    )
    page = open_page(context, f"{host}/one/coins.html")
    warning, count = page.get_by_text("may delete your work"), int(granted == "false")
    assert not page.evaluate("window.asked")
    work(page)
    page.wait_for_function("window.asked")
    assert warning.count() == count
    page.goto(f"{host}/one/start.html")
    expect(warning).to_have_count(count)
    with page.expect_download():
        page.get_by_role("button", name="Export").click()
    assert warning.count() == 0


@pytest.mark.parametrize("route", ["stored", "exported"])
def test_progress_from_the_first_release_opens_whole(context, host, route):
    released = (ROOT / "tests/course/released_progress.json").read_bytes()
    entries = json.loads(released)["entries"]
    page = open_page(context, f"{host}/one/coins.html")
    if route == "stored":
        for name, entry in entries.items():
            page.evaluate(
                "([key, text]) => localStorage.setItem(key, text)",
                [f"lecturecode 1 /one/ {name}", json.dumps(entry)],
            )
    else:  # The starter, typed in and restored, is later than the file's draft.
        for key in ("Space", "Backspace"):
            page.locator(".cm-content").press(key)
    page.goto(f"{host}/one/start.html")
    if route == "exported":
        renamed = json.loads(released) | {"course": "Last year's title"}
        assert "Imported" in offer(page, json.dumps(renamed).encode())
        assert "Imported" in offer(page, released)
    assert page.locator("#your-progress li").all_inner_texts() == [
        "1 of 1 question solved, 0 unaided at the first try",
        "1 of 1 task solved, 0 unaided at the first try",
    ]
    kept = page.evaluate("lecturecode.store.entries()")
    # A visit to a chapter has just moved the place, unless it was stored afterward.
    moved = ["place"] if route == "exported" else []
    assert all(kept[name] == entries[name] for name in entries.keys() - moved)
    page.goto(f"{host}/one/coins.html")
    assert code_of(page) == f"{RIGHT}  # θ̂"
    assert page.get_attribute(".task", "data-state") == "passed"
    expect(page.locator(".quiz [role=status]")).to_have_text("Correct.")
