"""What was made for a screen, in a form that LaTeX can take."""

import base64
import io
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.images import parse_data_uri

from lecturecode.course.site.content.html import for_print

_PRINTABLE = re.compile(
    r"data:image/(png|jpeg)|(?!\w+://).*\.(png|jpe?g|pdf|\*)$", re.I
)
_STRUCK = {"<s>": "[struck out: ", "</s>": "]"}


def print_html_outputs(app: Sphinx, doctree: nodes.document) -> None:
    """Print the HTML of an output whose text is only "<IPython...HTML object>"."""
    if app.builder.format != "latex":
        return
    for output in list(doctree.findall(nodes.container)):
        if output.get("nb_element") != "mime_bundle":
            continue
        forms: dict[str, Any] = {form["mime_type"]: form for form in output}
        html, plain = forms.get("text/html"), forms.get("text/plain")
        if html and plain and re.fullmatch(r"<[\w.]+ .*>", plain.astext()):
            plain[:] = for_print(html.astext())


def convert_pictures(app: Sphinx, doctree: nodes.document) -> None:
    """Convert a GIF and the like. Name a picture that only the website can show."""
    if app.builder.format != "latex":
        return
    for picture in list(doctree.findall(nodes.image)):
        url = picture["uri"]
        if "candidates" in picture and _PRINTABLE.match(url):
            continue
        if png := _as_png(url, app.srcdir):
            picture["uri"], picture["candidates"] = png, {"?": png}
            continue
        name = picture.get("alt") or "a picture"
        note: nodes.Element = nodes.emphasis(text=f"[On the website: {name}]")
        if not isinstance(picture.parent, nodes.TextElement):
            note = nodes.paragraph("", "", note)
        picture.replace_self(note)


def _as_png(url: str, book: Path) -> str | None:
    embedded, png = parse_data_uri(url), io.BytesIO()
    try:
        file = io.BytesIO(embedded.data) if embedded else book / url
        with Image.open(file) as picture:
            picture.convert("RGBA").save(png, "png")
    except OSError:  # An SVG, or an address.
        return None
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


def add_notes(app: Sphinx, doctree: nodes.document) -> None:
    """Say in words what print leaves out or puts elsewhere."""
    if app.builder.format != "latex":
        return
    for node in list(doctree.findall(nodes.Element)):
        if isinstance(node, nodes.raw) and node.astext() in _STRUCK:
            node.parent.replace(node, nodes.Text(_STRUCK[node.astext()]))
        elif isinstance(node, nodes.transition) and "footnotes" in node["classes"]:
            node.parent.remove(node)
        elif isinstance(node, nodes.citation):
            place = node.parent.index(node)
            if not place or not isinstance(node.parent[place - 1], nodes.citation):
                words = "See the bibliography at the end of the book."
                node.parent.insert(place, nodes.paragraph(text=words))
