"""Take the slides out of a page's HTML, each with the parts that it shows."""

import copy
import posixpath
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString

from lecturecode._tooling.errors import CommandError
from lecturecode.course.slides.room import ROOM, least_height
from lecturecode.interactive._kinds import KINDS

_ITEMS = ", ".join(f".cell_output .{kind._name}" for kind in KINDS)
_PARTS = {
    "equation": f"div.math:not(:is(.result, {_ITEMS}) *)",
    "result": ".admonition.result",
    "predict": ".admonition.predict",
    "mistake": ".admonition.mistake",
    "exercise": ".admonition.exercise",
    **dict(kind._shown_as for kind in KINDS),
    "code": ".listing, .cell_input:not(details *)",
    "output": f".cell_output .highlight:not(:is({_ITEMS}) *)",
    "table": "table",
}
_LABELED = "div.math[id], .admonition.exercise[id]"
_SHOW = re.compile(r"(\S+)(?: ([1-9]\d*))?( by line)?")
_PAUSE = re.compile(r"\. ?\. ?\.|…")
# Nothing in these is ever shown or said, so a deck cannot give a solution away.
_PRIVATE = ".lc-slide, details.fold, .solution"
_PROSE = "section > :is(p, ul, ol, div.math, .predict, .mistake)"


@dataclass(frozen=True)
class Slide:
    name: str
    minutes: float
    title: str
    body: str
    notes: str
    is_too_full: bool = False


def cut(html: str, docname: str) -> tuple[str, list[Slide]]:
    """The page without its slides, and the slides, whose links start in `slides/`."""
    page = BeautifulSoup(html, "html.parser")
    # Colored code and figures are most of a page's tags, and no selector looks there.
    for leaf in page.find_all(["pre", "svg"]):
        leaf.string = PreformattedString(leaf.decode_contents())
    places = {id(tag): place for place, tag in enumerate(page.find_all())}
    hidden = {
        id(tag) for top in page.select(_PRIVATE) for tag in (top, *top.find_all())
    }

    def find(selector: str) -> dict[int, Tag]:
        tags = page.select(selector)
        return {places[id(tag)]: tag for tag in tags if id(tag) not in hidden}

    markers, prose = page.select(".lc-slide"), find(_PROSE)
    parts = {kind: find(selector) for kind, selector in _PARTS.items()}
    labels = {str(tag["id"]): tag for tag in find(_LABELED).values()}
    starts = [places[id(marker)] for marker in markers]
    slides = []
    for marker, start, end in zip(
        markers, starts, [*starts[1:], len(places)], strict=True
    ):
        facts, title = (tag.extract() for tag in marker.find_all(recursive=False)[:2])
        name = str(facts["data-name"])
        for role in marker.select(".lc-show"):
            try:
                shown = _shown(role.get_text(), start, parts, labels)
            except LookupError as error:
                raise CommandError(f"{docname}, slide “{name}”: {error}") from error
            role.replace_with(shown)
            if shown.parent and shown.parent.name == "p":
                shown.parent.unwrap()
        _add_steps(marker)
        notes = [copy.copy(tag) for place, tag in prose.items() if start < place < end]
        slides.append(
            Slide(
                name,
                float(str(facts["value"])),
                _moved(title, docname).decode_contents(),
                _moved(marker.extract(), docname).decode_contents(),
                "".join(str(_moved(tag, docname)) for tag in notes),
                least_height(marker) > ROOM,
            )
        )
    return str(page), slides


def _shown(
    request: str, start: int, parts: dict[str, dict[int, Tag]], labels: dict[str, Tag]
) -> Tag:
    """A copy of what `{show}` names: what has that label, or the nth of a kind."""
    found = _SHOW.fullmatch(" ".join(request.split()))
    name, number, by_line = found.groups() if found else (request, None, None)
    anchor = re.sub(r"[^a-z0-9]+", "-", name.lower())
    if name in parts:
        later = [tag for place, tag in parts[name].items() if place > start]
        if (wanted := int(number or 1)) > len(later):
            raise LookupError(f"it shows “{request}”, but {len(later)} follow it.")
        original = later[wanted - 1]
    elif label := labels.get(f"equation-{anchor}") or labels.get(anchor):
        original = label
    else:
        raise LookupError(
            f"“{request}” is neither the label of an equation or an exercise on this "
            f"page, nor one of {', '.join(parts)}."
        )
    shown = copy.copy(original)
    if by_line:
        shown["data-by-line"] = ""
    # Of a result's small print, a lecture needs only the conditions.
    for part in shown.select(f".field-list > :nth-child(n + 3), {_PRIVATE}"):
        part.extract()
    # One part of an item, such as a question, needs the item's root around it.
    if item := original.parent and original.parent.css.closest(_ITEMS):
        root = Tag(name=item.name, attrs=dict(item.attrs))
        root.append(shown)
        return root
    return shown


def _add_steps(slide: Tag) -> None:
    """What follows a line of three dots appears at the next click."""
    step = None
    for block in list(slide.children):
        if isinstance(block, Tag) and _PAUSE.fullmatch(block.get_text().strip()):
            step = Tag(name="div", attrs={"class": "fragment"})
            block.replace_with(step)
        elif step is not None:
            step.append(block)


def _moved(part: Tag, docname: str) -> Tag:
    for link in part.select("a.headerlink"):
        link.decompose()
    for tag in part.find_all():
        del tag["id"]
        for attribute in {"href", "src"} & set(tag.attrs):
            address = str(tag[attribute])
            if address.startswith("#"):
                tag[attribute] = f"../{docname}.html{address}"
            elif not (urlsplit(address).scheme or address.startswith("/")):
                folder = posixpath.dirname(docname)
                tag[attribute] = posixpath.normpath(
                    posixpath.join("..", folder, address)
                )
    return part
