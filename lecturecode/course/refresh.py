"""Run chapters again and store the text that they print, for `check` or nbval."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from lecturecode._tooling.errors import CommandError
from lecturecode._tooling.library import EDITION
from lecturecode.course.edition.check import own_notebooks
from lecturecode.course.execute import LANGUAGE_INFO, code_cells, execute, read_notebook

_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": LANGUAGE_INFO,
}
# What an editor or a run notes for itself. All other metadata is the author's.
_NOISE = ("collapsed", "execution", "ExecuteTime", "scrolled", "trusted", "widgets")


def refresh(paths: list[Path]) -> None:
    paths = paths or _notebooks_here()
    notebooks = {path: read_notebook(path) for path in paths}
    originals = {path: path.read_bytes() for path in paths}
    folders = {folder for path in paths for folder in path.resolve().parents}
    in_edition = any((folder / EDITION).is_file() for folder in folders)

    def store(path: Path, notebook: NotebookNode) -> None:
        if path.read_bytes() != originals[path]:
            raise CommandError(f"{path} was edited while it ran. Refresh it again.")
        if in_edition:
            notebook.metadata = _METADATA | notebook.metadata
        else:  # The book's chapters are alike, whoever edited them and how.
            notebook.metadata.pop("jupytext", None)
            notebook.metadata.update(_METADATA)
        content = (nbformat.writes(_stored_form(notebook)) + "\n").encode()
        if content != originals[path]:
            draft = path.with_name(f".{path.name}.tmp")
            draft.write_bytes(content)
            draft.replace(path)

    execute(notebooks, timeout=300, on_done=store, warnings_fail=not in_edition)


def _notebooks_here() -> list[Path]:
    if Path(EDITION).is_file():
        if not (paths := own_notebooks(Path())):
            print("The contents list no notebook of your own, so there is none to run.")
    elif not (paths := sorted(Path("book").glob("*.ipynb"))):
        raise CommandError("There is no book/*.ipynb here. Name the notebooks to run.")
    return paths


def _stored_form(notebook: NotebookNode) -> NotebookNode:
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    for part in (notebook, *notebook.cells):
        kept = {key: value for key, value in part.metadata.items() if key not in _NOISE}
        part.metadata = nbformat.from_dict({k: v for k, v in kept.items() if v != []})
    if notebook.nbformat_minor < 5:  # Diffs and links go by ids, which it lacks.
        v4.upgrade(notebook)
        notebook.metadata.pop("orig_nbformat_minor", None)
    for count, cell in enumerate(code_cells(notebook), start=1):
        # What a skipped cell shows could not be made again.
        if "skip-execution" not in cell.metadata.get("tags", []):
            cell.execution_count = count
            for output in cell.outputs:
                _keep_only_text(output, count)
    return notebook


def _keep_only_text(output: NotebookNode, count: int) -> None:
    if output.output_type == "error":
        output.traceback = []
    elif output.output_type != "stream":
        text = output.data.get("text/plain")
        output.data = {} if text is None else {"text/plain": text}
        output.metadata = {}
        if output.output_type == "execute_result":
            output.execution_count = count
