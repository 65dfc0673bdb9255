"""Our syntax and our rules for MyST, through MyST-NB's plugin for rendering."""

import re
from itertools import count
from typing import Any

from docutils import nodes
from markdown_it.renderer import RendererHTML
from markdown_it.tree import SyntaxTreeNode
from myst_nb.core.render import NbElementRenderer
from sphinx import addnodes

from lecturecode.course.site.content.html import html_nodes
from lecturecode.course.site.content.syntax import create_parser

#: On each of a page's blocks, the index of its cell. MyST-NB sets it for code alone.
CELL = "cell_index"
#: On a solution that runs through several cells, how many cells have begun at its end.
LAST_CELL = "lecturecode_last_cell"


class Plugin(NbElementRenderer):
    """`pyproject.toml` lists it. One is made for each page, before that is parsed."""

    def __init__(self, renderer: Any, logger: Any) -> None:
        super().__init__(renderer, logger)
        parser = renderer.md
        ours = create_parser(parser.options["myst_config"], RendererHTML)
        parser.core, parser.block, parser.inline = ours.core, ours.block, ours.inline
        parser.linkify = ours.linkify
        parser.options.update(ours.options)
        _replace_rules(renderer)


def _replace_rules(renderer: Any) -> None:
    numbers = count(1)

    def heading(token: SyntaxTreeNode) -> None:
        renderer.render_heading(token)
        if isinstance(renderer.current_node, nodes.section):
            renderer.current_node.setdefault("level", int(token.tag[1]))

    def html(token: SyntaxTreeNode) -> None:
        boxes = "html_admonition" in renderer.md_config.enable_extensions
        if boxes and "admonition" in token.content.partition(">")[0]:
            renderer.render_html_block(token)
            return
        # Docutils' own rule may not start or end a section, or follow another.
        text = '<hr class="docutils">' if token.type == "hr" else token.content
        made = html_nodes(text, inline=token.type == "html_inline")
        renderer.add_line_and_source_path_r(made, token)
        renderer.current_node.extend(made)

    def environment(node: SyntaxTreeNode) -> None:
        """As any other display. MyST would draw a new label in every build."""
        token = node.to_tokens()[0].copy(content=re.sub(r"\n\s*\n", "\n", node.content))
        if node.meta["numbered"] == "*":
            renderer.render_math_block(token)
        else:
            label = f"{renderer.sphinx_env.docname}-{next(numbers)}"
            renderer.render_math_block_label(token.copy(info=label))

    def cell(token: SyntaxTreeNode) -> None:
        renderer.render_nb_cell_markdown(token)
        _note_cell(renderer.document, token.meta["index"])

    renderer.rules.update(
        render_nb_cell_markdown=cell,
        render_amsmath=environment,
        render_heading=heading,
        render_hr=html,
        render_html_block=html,
        render_html_inline=html,
    )


def _note_cell(section: nodes.Element, index: int) -> None:
    """On the blocks that have no cell yet."""
    solution = nodes.Element()
    for block in (each for each in section if isinstance(each, nodes.Element)):
        block.setdefault(CELL, index)
        if isinstance(block, nodes.section | addnodes.only):
            _note_cell(block, index)
        elif block.tagname == "solution_start_node":
            solution = block
        elif block.tagname == "solution_end_node":
            solution[LAST_CELL], solution = block[CELL] + 1, nodes.Element()
