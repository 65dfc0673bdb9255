"""Keep a chapter's outputs until its code changes, or a file that its run read."""

import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturecode._tooling.library import (
    PACKAGE,
    digest,
    installed_versions,
    library_files,
)
from lecturecode.course.execute import code_cells, execute

_LIBRARY = "lecturecode:"
_ANY = "*"
# Runs first in each kernel, and logs every module that is loaded and file that is
# opened. What another process reads is out of sight, so it may be any of the library.
_RECORDER = """
import os, sys
log = open({log!r}, "w", encoding="utf-8", errors="surrogateescape", buffering=1)
def record(event, arguments):
    if event == "exec":
        print(getattr(arguments[0], "co_filename", ""), file=log)
    elif event == "open" and not isinstance(arguments[0], int):
        print(os.path.abspath(os.fsdecode(arguments[0])), file=log)
    elif event in ("subprocess.Popen", "os.system", "os.fork", "os.forkpty"):
        print({any!r}, file=log)
sys.addaudithook(record)
"""


def fill_outputs(
    notebooks: Mapping[Path, NotebookNode],
    caches: Mapping[Path, Path],
    *,
    timeout: int | None,
    warnings_fail: bool = True,
    mode: str = "1",
) -> dict[Path, list[Path]]:
    """Give each its outputs, from its cache folder if they are current, or by a run.

    Returns the files on which each notebook's outputs depend. `mode` tells the items
    which form to give, and needs cache folders of its own.
    """
    # Read before any run, so that an edit during one makes it out of date.
    library = {file: digest([file.read_bytes()]) for file in library_files()}
    entries = {p: caches[p] / f"{_key(p, notebooks[p])}.json" for p in notebooks}
    reads, outdated = {}, {}

    def state(file: Path) -> str | None:
        return library.get(file) or (
            digest([file.read_bytes()]) if file.is_file() else None
        )

    for path, notebook in notebooks.items():
        stored = (
            json.loads(entries[path].read_bytes()) if entries[path].exists() else {}
        )
        files = {
            _file(name, path): was for name, was in stored.get("reads", {}).items()
        }
        if not stored or any(state(file) != was for file, was in files.items()):
            outdated[path] = notebook
            continue
        reads[path] = list(files)
        for cell, outputs in zip(code_cells(notebook), stored["outputs"], strict=True):
            cell.outputs = nbformat.from_dict(outputs)
    if not outdated:
        return reads

    def recorder(path: Path) -> str:
        code = _RECORDER.format(log=str(logs[path]), any=_ANY)
        return f"exec({code!r}, {{}})"

    def save(path: Path, notebook: NotebookNode) -> None:
        lines = set(logs[path].read_text("utf-8", "surrogateescape").splitlines())
        files = set(map(Path, lines))
        ours = (file.resolve() for file in files if "lecturecode" in file.parts)
        used = library.keys() & (library if _ANY in lines else ours)
        beside = (file for file in files if _lies_beside(file, path))
        reads[path] = sorted({*used, *beside, *input_files(path, notebook)})
        states = {_name(file, path): state(file) for file in reads[path]}
        outputs = [cell.outputs for cell in code_cells(notebook)]
        _replace(entries[path], json.dumps({"reads": states, "outputs": outputs}))

    print(f"Running {len(outdated)} of the chapters", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        logs = {path: Path(scratch, str(n)) for n, path in enumerate(outdated)}
        execute(
            outdated,
            mode=mode,
            timeout=timeout,
            on_done=save,
            first=recorder,
            warnings_fail=warnings_fail,
        )
    return reads


def input_files(path: Path, notebook: NotebookNode) -> list[Path]:
    """The modules beside a chapter, and the files that its code names in quotes."""
    code = "\n".join(cell.source for cell in code_cells(notebook))
    names = re.findall(r"""["']([\w ./-]{1,100}\.\w{1,8})["']""", code)
    files = {path.parent / name for name in names} | set(path.parent.glob("*.py"))
    return sorted(file for file in files if file.is_file())


def _key(path: Path, notebook: NotebookNode) -> str:
    """Changes with the code and the tools that run it, and not with the prose."""
    code = [(cell.source, cell.metadata.get("tags")) for cell in code_cells(notebook)]
    names = (_name(file, path) for file in input_files(path, notebook))
    return digest([installed_versions(), json.dumps(code), *names])


def _lies_beside(file: Path, path: Path) -> bool:
    """Not what is in a `.venv` there, nor bytecode."""
    folder = path.parent
    if not (file.is_relative_to(folder) and file.is_file()):
        return False
    parts = file.relative_to(folder).parts
    return not any(part.startswith((".", "__pycache__")) for part in parts)


def _name(file: Path, path: Path) -> str:
    """One that stays the same when the book or the library is moved."""
    if file.is_relative_to(PACKAGE):
        return _LIBRARY + file.relative_to(PACKAGE).as_posix()
    return os.path.relpath(file, path.parent)


def _file(name: str, path: Path) -> Path:
    folder = PACKAGE if name.startswith(_LIBRARY) else path.parent
    return folder / name.removeprefix(_LIBRARY)


def _replace(entry: Path, text: str) -> None:
    entry.parent.mkdir(parents=True, exist_ok=True)
    for older in entry.parent.glob("*.json"):
        older.unlink()
    draft = entry.with_suffix(".tmp")
    draft.write_text(text, encoding="utf-8")
    draft.replace(entry)
