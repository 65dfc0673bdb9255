"""A quiz as ipywidgets in Jupyter, a form on the site and a list in print."""

import json
from functools import cached_property
from html import escape
from typing import Any

import ipywidgets

from lecturecode.interactive._item import Item
from lecturecode.interactive._markup import to_html, to_latex, to_widget_html
from lecturecode.interactive._quiz.question import (
    EMPTY,
    INCOMPLETE,
    RIGHT,
    WRONG,
    Option,
    Question,
)

# Stretches an input's label over its row, so that a click on the text selects it too.
_STYLE = """<style>
.lc-row { position: relative; }
.lc-row > :first-child, .lc-row > :first-child * { position: static; }
.lc-row label:has(input)::after {
  content: ""; position: absolute; inset: 0; z-index: 1; cursor: pointer; }
</style>"""
_SPACING = (
    r"\par\setlist{itemsep=0pt,parsep=3pt,leftmargin=1.8em}"
    r"\setlist[2]{parsep=0pt,topsep=0pt,beginpenalty=10000,midpenalty=300}"
)


class Quiz(Item):
    """Questions with feedback on every option. End a cell with it to show it.

    Checking an answer shows the feedback of the chosen options, and of all the options
    once the answer is right. The PDF prints the answers after the last question.

    Parameters
    ----------
    *questions : Question

    Examples
    --------
    >>> Quiz(
    ...     Question(
    ...         "Can a density exceed 1?",
    ...         Option("Yes", feedback="Only its area must be 1.", correct=True),
    ...         Option("No", feedback="That limit is for probabilities."),
    ...     )
    ... )
    1. Can a density exceed 1?
       A. Yes
       B. No
    """

    _name = "quiz"
    _assets = ("quiz.css", "quiz.js")
    _slide_assets = ("poll.css", "poll.js")
    _shown_as = ("question", ".quiz form")
    _counted_as = "question"

    def __init__(self, *questions: Question) -> None:
        if not questions or not all(isinstance(each, Question) for each in questions):
            raise TypeError("Quiz needs one Question(...) or more, passed one by one.")
        self._questions = dict(enumerate(questions, start=1))

    @cached_property
    def widget(self) -> ipywidgets.VBox:
        """The ipywidgets box that Jupyter shows, to place in a layout of your own."""
        boxes = [_widget(*numbered) for numbered in self._questions.items()]
        return ipywidgets.VBox(boxes).add_class("quiz")

    def __repr__(self) -> str:
        lines = []
        for number, question in self._questions.items():
            lines.append(f"{number}. {question._prompt}")
            lines += [f"   {key}. {o.text}" for key, o in question._options.items()]
        return "\n".join(lines)

    def _widget(self) -> ipywidgets.VBox:
        return self.widget

    def _html(self) -> str:
        forms = "".join(_form(*numbered) for numbered in self._questions.items())
        verdicts = escape(json.dumps([EMPTY, RIGHT, INCOMPLETE, WRONG]))
        return f'<div class="quiz" data-verdicts="{verdicts}">{forms}</div>'

    def _latex(self) -> str:
        asked, answered = [], []
        for number, question in self._questions.items():
            options = question._options.items()
            texts = {f"{key}.": to_latex(option.text) for key, option in options}
            notes = {f"{key}.": to_latex(_feedback(option)) for key, option in options}
            asked.append((f"{number}.", to_latex(question._prompt) + _list(texts)))
            right = ", ".join(key for key, option in options if option.correct)
            answered.append((f"{number}.", f"\\textbf{{{right}}}{_list(notes)}"))
        return (
            f"\\begingroup{_SPACING}{_list(dict(asked))}\\subsubsection*{{Answers}}"
            f"\\begingroup\\small{_list(dict(answered))}\\endgroup\\par\\endgroup"
        )


def _feedback(option: Option) -> str:
    return f"{'Right' if option.correct else 'Wrong'}. {option.feedback}"


def _list(items: dict[str, str]) -> str:
    lines = "".join(f"\\item[{label}] {text}\n" for label, text in items.items())
    return f"\n\\begin{{itemize}}\\itemsep=0pt\n{lines}\\end{{itemize}}\n"


def _form(number: int, question: Question) -> str:
    kind = "checkbox" if question._select_all else "radio"
    options = "".join(
        f'<div class="lc-option"{" data-correct" * option.correct}>'
        f'<label><input type="{kind}" name="answer">'
        f'<span class="lc-letter">{letter}</span> <span>{to_html(option.text)}</span>'
        f'</label><div aria-live="polite"><p hidden>{to_html(_feedback(option))}</p>'
        "</div></div>"
        for letter, option in question._options.items()
    )
    item = f"quiz/{question._name}"
    return (
        f'<form autocomplete="off" data-item="{item}"><fieldset><legend>'
        f'<span class="lc-count">{number}. </span>'
        f"{to_html(question._prompt)}</legend>{options}"
        '<div class="lc-check"><button disabled>Check</button>'
        '<span role="status"></span></div></fieldset></form>'
    )


def _widget(number: int, question: Question) -> ipywidgets.VBox:
    # Neither a radio button nor a checkbox shows TeX, so each has its text beside it.
    narrow = {"width": "4em", "flex": "none"}
    inputs = {
        letter: ipywidgets.Checkbox(description=letter, indent=False, layout=narrow)
        if question._select_all
        else ipywidgets.RadioButtons(options=[letter], value=None, layout=narrow)
        for letter in question._options
    }
    texts = {letter: ipywidgets.HTML() for letter in inputs}
    button, status = ipywidgets.Button(description="Check"), ipywidgets.HTML()

    def show(verdict: str, explained: set[str]) -> None:
        status.value = f'<b role="status">{verdict}</b>'
        for letter, option in question._options.items():
            note = f"<br><i>{to_widget_html(_feedback(option))}</i>" * (
                letter in explained
            )
            texts[letter].value = to_widget_html(option.text) + note

    def choose(change: Any) -> None:
        if change.new and not question._select_all:
            for other in inputs.values():
                if other is not change.owner:
                    other.value = None
        show("", set())

    def check(_: object) -> None:
        chosen = {letter for letter, each in inputs.items() if each.value}
        verdict = question._verdict(chosen)
        show(verdict, set(inputs) if verdict == RIGHT else chosen)

    for each in inputs.values():
        each.observe(choose, names="value")
    button.on_click(check)
    show("", set())
    prompt = ipywidgets.HTML(
        f"{_STYLE}<b>{number}. {to_widget_html(question._prompt)}</b>"
    )
    rows = [
        ipywidgets.HBox([inputs[letter], texts[letter]]).add_class("lc-row")
        for letter in inputs
    ]
    return ipywidgets.VBox(
        [prompt, *rows, ipywidgets.HBox([button, status])],
        layout={"margin": "0 0 1.5em"},
    )
