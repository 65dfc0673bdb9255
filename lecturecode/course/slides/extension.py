"""Write `slides/NAME.html` for each chapter that has slides, and for each lecture."""

import html
import json
import shutil
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2
from sphinx.application import Sphinx

from lecturecode._tooling.errors import CommandError
from lecturecode.course.site.page_store import PageStore
from lecturecode.course.slides import lectures
from lecturecode.course.slides.cut import Slide, cut
from lecturecode.interactive._kinds import assets, slide_assets

_STATIC = Path(__file__).with_name("static")
_REVEAL = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
_OWN = ("deck.css", "clicker.js", "steps.js", "deck.js")
_STORE = PageStore("slides")
Deck = tuple[str, list[Slide]]


def cut_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    _STORE.put(app, page, None)
    has_slides = any("lecturecode_slides" in each for each in app.env.metadata.values())
    if page == app.config.root_doc and has_slides:
        _add_button(context, "index", "Lectures", "List the slides of every lecture")
    if 'class="lc-slide ' not in context.get("body", ""):
        return
    context["body"], slides = cut(context["body"], page)
    _STORE.put(app, page, [context["title"], list(map(asdict, slides))])
    _add_button(context, Path(page).name, "Slides", "Open this chapter as a lecture")


def _add_button(context: dict[str, Any], deck: str, text: str, tooltip: str) -> None:
    url = context["pathto"](f"slides/{deck}.html", True)
    button = {"type": "link", "url": url, "text": text, "tooltip": tooltip}
    button |= {"icon": "fas fa-display", "label": f"{text.lower()}-button"}
    context.get("header_buttons", []).append(button)


def _decks(app: Sphinx) -> dict[str, Deck]:
    decks: dict[str, Deck] = {}

    def add(name: str, deck: Deck, source: object) -> None:
        if name in (*decks, "index"):
            raise CommandError(
                f"{source}: slides/{name}.html is taken. Rename this file."
            )
        decks[name] = deck

    for page in app.env.collect_relations():
        if stored := _STORE.get(app, page):
            title, slides = stored
            add(Path(page).name, (title, [Slide(**each) for each in slides]), page)
            for slide in decks[Path(page).name][1]:
                if slide.is_too_full:
                    print(f"{page}: the slide “{slide.name}” is too full. Split it.")
    chapters = {name: slides for name, (_, slides) in decks.items()}
    # `only_build_toc_files` lists each page that is left out as a pattern to exclude.
    left_out = {Path(pattern).stem for pattern in app.config.exclude_patterns}
    for path in sorted(Path(app.srcdir, lectures.FOLDER).glob("*.txt")):
        if lecture := lectures.read_lecture(path, chapters, left_out):
            add(path.stem, (html.escape(lecture[0]), lecture[1]), path)
    return decks


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder, listed = Path(app.outdir, "slides"), Path(app.doctreedir, "decks.json")
    for name in json.loads(listed.read_bytes()) if listed.exists() else []:
        (folder / f"{name}.html").unlink(missing_ok=True)
    if not (decks := _decks(app)):
        return
    listed.write_text(json.dumps([*decks, "index"]))
    _install_assets(Path(app.outdir, "_static/slides"))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_STATIC), autoescape=True
    )
    folder.mkdir(exist_ok=True)
    for name, (title, slides) in decks.items():
        page = templates.get_template("deck.html")
        text = page.render(
            title=title, slides=slides, assets=_assets(), config=app.config
        )
        (folder / f"{name}.html").write_text(text, encoding="utf-8")
    text = templates.get_template("index.html").render(decks=decks, config=app.config)
    (folder / "index.html").write_text(text, encoding="utf-8")


def _install_assets(folder: Path) -> None:
    # Of this package only the files are used, so it is found and not imported.
    package = find_spec("sphinx_revealjs")
    if not (package and package.origin):
        raise CommandError(
            "Slides need sphinx-revealjs. Install the extra `book` again."
        )
    reveal = Path(package.origin).parent / "_static/revealjs"
    folder.mkdir(parents=True, exist_ok=True)
    for path in [*map(reveal.joinpath, _REVEAL), *map(_STATIC.joinpath, _OWN)]:
        shutil.copyfile(path, folder / path.name)
    for name, text in slide_assets().items():
        (folder / name).write_text(text, encoding="utf-8")


def _assets() -> list[str]:
    """A deck's styles and scripts below `_static`, in the order in which they load."""
    from_pages = ("page.css", "site.js", *assets(), "python.js")
    return [
        *("slides/reveal.css", "pygments.css", "slides/reveal.js", "slides/notes.js"),
        *(f"lecturecode/{name}" for name in from_pages),
        "mathjax/tex-chtml.js",
        *(f"slides/{name}" for name in (*_OWN, *slide_assets())),
    ]
