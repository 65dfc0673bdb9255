"""The problems that a site offers, drawn once and kept until a model changes."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from lecturecode._model_files import OUR_MODELS, model_files
from lecturecode._tooling.errors import CommandError
from lecturecode._tooling.library import PACKAGE, digest, site_fingerprint

# Beside the page that has the directive.
OWN_MODELS = "models"


def drawn_problems(app: Sphinx, page: str) -> dict[str, Any]:
    own = model_files(Path(app.env.doc2path(page)).with_name(OWN_MODELS))
    files = model_files(OUR_MODELS) | own
    held = page in app.config.lecturecode_held_back
    tools = sorted((PACKAGE / "practice").rglob("_*.py"))
    fingerprint = digest([site_fingerprint(), str(held), *map(Path.read_bytes, tools)])
    cache = Path(app.config.lecturecode_cache or app.doctreedir, "_practice")
    cache.mkdir(parents=True, exist_ok=True)
    problems, skills = [], {}
    for name in sorted(files.keys() - set(app.config.lecturecode_off_site)):
        entry = cache / f"{name}.{digest([fingerprint, files[name].read_bytes()])}"
        if not entry.exists():
            # The tests verify our own models, so a build need not.
            drawn = _draw(name, files[name], held=held, verify=name in own)
            for older in cache.glob(f"{name}.*"):
                older.unlink()
            (cache / "draft").write_text(json.dumps(drawn), encoding="ascii")
            (cache / "draft").replace(entry)
        skills, stored = json.loads(entry.read_bytes())
        problems += stored

    titles = {
        name: app.env.titles[f"book/{name}"].astext()
        for problem in problems
        for name in problem["needs"]
        if f"book/{name}" in app.env.found_docs
    }
    # Ours wait for their chapters, unless the book is for practice alone.
    offered = [
        problem
        for problem in problems
        if problem["model"] in own or not titles or titles.keys() >= {*problem["needs"]}
    ]
    used = {problem["skill"] for problem in offered}
    skills = {name: title for name, title in skills.items() if name in used}
    return {"skills": skills, "chapters": titles, "problems": offered}


def _draw(name: str, path: Path, *, held: bool, verify: bool) -> tuple[Any, Any]:
    """The skills' titles and the problems. Importing the bank takes a second."""
    from lecturecode.interactive._derivation.views import html
    from lecturecode.practice._bank import read_model
    from lecturecode.practice._problem import SKILLS

    drawn = []
    try:
        for problem in read_model(name, path).values():
            seeds = range(problem.variants)
            for seed in seeds if verify else ():
                problem.verify(seed)
            sheets = (
                problem.draw(seed).sheet(problem.name, held=held) for seed in seeds
            )
            facts = ("name", "title", "model", "skill", "level")
            drawn.append(
                {fact: getattr(problem, fact) for fact in facts}
                | {"needs": sorted(problem.needs), "variants": [*map(html, sheets)]}
            )
    except ValueError as error:
        where = "" if str(path) in str(error) else f"{path}: "
        raise CommandError(f"{where}{error}") from error
    return {name: skill.title for name, skill in SKILLS.items()}, drawn
