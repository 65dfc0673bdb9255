"""Estimate a slide's height without a browser, to name those that are surely too full.

The figures are pixels of deck.css at the smallest type. They err on the low side.
"""

import math
import re

from bs4 import Tag

from lecturecode.interactive._kinds import KINDS

ROOM = 595  # Below the title.
_LINE, _LETTERS = 33, 100
_TALL = re.compile(r"\\(d?frac|sum|prod|int|underbrace)")
_ITEMS = {kind._name: kind._least_height for kind in KINDS if kind._least_height}


def least_height(tag: Tag) -> int:
    classes, text = tag.get_attribute_list("class"), tag.get_text().strip()
    if tag.has_attr("hidden") or tag.name in ("script", "style"):
        return 0
    if classes and classes[0] in _ITEMS:
        return _ITEMS[classes[0]]
    if tag.name == "div" and "math" in classes:
        return 20 + sum(52 if _TALL.search(row) else 34 for row in text.split(r"\\"))
    if tag.name == "pre":
        return 28 + 24 * len((tag.string or "").strip().splitlines())
    if tag.name in ("p", "legend", "label"):
        letters = len(re.sub(r"\\[a-zA-Z]+|\\.|[{}_^]", "", text))
        return 10 + _LINE * math.ceil(letters / _LETTERS)
    if fixed := {"tr": 39, "img": 100}.get(tag.name):
        return fixed
    return sum(map(least_height, tag.find_all(recursive=False)))
