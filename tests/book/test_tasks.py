"""Every task of the book: in a notebook, and in Chromium from disk and a server."""

import ast
import copy
import re
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup
from support.books import built_chapters, parsed
from support.tasks import (
    other_answers,
    require_runtime,
    run_cell,
    serve,
    tasks_of,
    trials,
)

from lecturecode.interactive._task.judge.page import check_text

each_chapter = pytest.mark.parametrize("path", built_chapters(), ids=lambda p: p.stem)
# As a student would, but without a round trip to the browser for each step.
CHECK = """async ([id, code]) => {
    const task = document.getElementById(id);
    lecturecode.store.set(lecturecode.nameOf("draft", task), code);
    task.querySelector("button").click();
    await new Promise((done) => new MutationObserver(() => task.dataset.state && done())
        .observe(task, { attributes: true }));
    return [task.dataset.state, task.querySelector("[role=status] p").textContent];
}"""


@each_chapter
def test_a_chapter_has_two_tasks_whose_answers_are_short(path):
    assert len(tasks_of(path)) >= 2 or path.stem == "preface"
    for cells, _, _ in tasks_of(path):
        docstring, *_, last = ast.parse(cells.answer).body[-1].body
        assert last.end_lineno - docstring.end_lineno <= 15, cells.name


@each_chapter
def test_in_a_notebook_the_answer_passes_and_each_mistake_gets_its_message(
    path, capsys
):
    for cells, task, names in tasks_of(path):
        assert len(task._mistakes) >= 2, cells.name
        run_cell(cells.starter, names)
        run_cell(cells.check, names)
        assert capsys.readouterr().out.startswith("Not written yet.")
        for code, message in trials(cells, task):
            run_cell(code, names)
            task.check(names[cells.name])
            assert capsys.readouterr().out.startswith(message)


@each_chapter
def test_each_task_rejects_every_mutant_of_its_answer_that_differs_from_it(path):
    for _, task, _ in tasks_of(path):
        task.check_inputs()


@each_chapter
def test_right_answers_written_in_other_ways_pass(path):
    tasks = {task._cases.name: task for _, task, _ in tasks_of(path)}
    for name, code in other_answers(path.stem):
        feedback = check_text(code, tasks[name]._cases)
        assert feedback.passed, f"{code}\n{feedback}"


@pytest.fixture(scope="module")
def gathered(site, tmp_path_factory):
    """The tasks of all the built pages on one, so that Python starts only once."""
    folder = tmp_path_factory.mktemp("host") / "a course/2027"
    (folder / "book").mkdir(parents=True)
    (folder / "_static").symlink_to(site / "_static")
    tasks = []
    for path in built_chapters():
        if (built := site / f"book/{path.stem}.html").exists():
            for task in map(copy.copy, parsed(last := built).select(".task")):
                task["id"] = task["data-item"] = f"{path.stem}-{task['id']}"
                tasks.append(task)
    page = BeautifulSoup(last.read_bytes(), "html.parser")
    page.article.clear()
    page.article.extend(tasks)
    (folder / "book/all.html").write_text(str(page), encoding="utf-8")
    return folder / "book/all.html"


@contextmanager
def task_page(browser, address, home):
    require_runtime()
    with browser.new_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url[:200]))
        page.goto(address)
        yield page
    assert [url for url in requests if not url.startswith((home, "data:"))] == []


@pytest.fixture(scope="module")
def opened(browser, gathered):
    with (
        serve(gathered.parents[3]) as host,
        task_page(browser, f"{host}/a course/2027/book/all.html", host) as page,
    ):
        yield page


def test_a_page_opened_from_disk_checks_a_task_too(browser, gathered):
    """The route differs only in how Python arrives, so one task shows it."""
    with task_page(browser, gathered.as_uri(), "file:") as page:
        task = page.locator(".task").first
        answer = task.locator("details pre").first.text_content()
        result = page.evaluate(CHECK, [task.get_attribute("id"), answer])
        assert result[0] == "passed"


@each_chapter
def test_on_the_page_the_answer_passes_and_each_mistake_gets_its_message(path, opened):
    for cells, task, _ in tasks_of(path):
        name = f"{path.stem}-task-{cells.name}"
        assert opened.text_content(f"#{name} details pre").strip() == cells.answer
        others = [
            (code, "Correct.")
            for function, code in other_answers(path.stem)
            if function == cells.name
        ]
        for code, message in [*trials(cells, task), *others]:
            state, said = opened.evaluate(CHECK, [name, code])
            assert said.startswith(re.sub("`", "", message)), code
            assert state == ("passed" if message == "Correct." else "failed")
