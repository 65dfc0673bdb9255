"""Run notebooks, one kernel to a core, and say exactly where one fails."""

import asyncio
import os
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.warnings import DuplicateCellId, MissingIDFieldWarning

from lecturecode._tooling.errors import CommandError
from lecturecode.interactive._item import STATIC_VARIABLE

LANGUAGE_INFO = {"name": "python", "pygments_lexer": "ipython3"}
_THREAD_VARIABLES = (
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def read_notebook(path: Path) -> NotebookNode:
    try:
        with warnings.catch_warnings():
            # nbformat gives a new id to a cell that has none, or another cell's.
            warnings.simplefilter("ignore", MissingIDFieldWarning)
            warnings.simplefilter("ignore", DuplicateCellId)
            return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CommandError(f"{path} is not a valid notebook: {error}") from error


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def execute(
    notebooks: Mapping[Path, NotebookNode],
    *,
    timeout: int | None,
    on_done: Callable[[Path, NotebookNode], None],
    warnings_fail: bool = True,
    mode: str = "0",
    first: Callable[[Path], str] = lambda path: "",
) -> None:
    """Fill in each notebook's outputs. The first failure stops all the kernels.

    `mode` tells the items which form to give: by default, that for Jupyter.
    `first` gives code that a notebook's kernel runs, unseen, before its cells.
    """
    # On a new machine matplotlib reports on stderr that it is listing the fonts.
    # Let it do so here, once, and not in a chapter.
    import matplotlib.font_manager  # noqa: F401

    environment = os.environ | dict.fromkeys(_THREAD_VARIABLES, "1")
    environment[STATIC_VARIABLE] = mode
    environment["PYTHONHASHSEED"] = "0"  # So a set prints alike in every run.
    environment.pop("MPLBACKEND", None)
    cores = asyncio.Semaphore(_core_count())
    finished = []

    async def run_one(path: Path, notebook: NotebookNode) -> None:
        async with cores:
            start = time.perf_counter()
            await _run(path, notebook, environment, timeout, first(path), warnings_fail)
        on_done(path, notebook)
        finished.append(path)
        count = f"[{len(finished)}/{len(notebooks)}]"
        print(f"{count} ran {path.name} in {time.perf_counter() - start:.1f} s")
        sys.stdout.flush()

    async def run_all() -> None:
        async with asyncio.TaskGroup() as group:
            for path, notebook in notebooks.items():
                group.create_task(run_one(path, notebook))

    try:
        # On Windows, ZeroMQ warns about the default loop, which cannot watch a socket.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run_all())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None


def _core_count() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


async def _run(
    path: Path,
    notebook: NotebookNode,
    environment: dict[str, str],
    timeout: int | None,
    first: str,
    warnings_fail: bool,
) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # With no folders to search, "python3" is this interpreter, whatever other
        # kernels the user has and whether or not the environment is activated.
        manager = AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[])
        )
        if sys.platform != "win32":
            # Kernels that start together can pick the same TCP port.
            manager.transport, manager.ip = "ipc", f"{scratch}/k"
        client = NotebookClient(
            notebook,
            km=manager,
            resources={"name": path.name},
            timeout=timeout,
            record_timing=False,
        )
        client.reset_execution_trackers()
        try:
            # An empty IPYTHONDIR keeps the user's start-up files out of the book.
            await client.async_start_new_kernel(
                cwd=str(path.parent), env=environment | {"IPYTHONDIR": scratch}
            )
            kernel: Any = await client.async_start_new_kernel_client()
            await kernel.execute_interactive(first, silent=True)
            for index in range(len(notebook.cells)):
                if problem := await _run_cell(client, index, warnings_fail):
                    source = notebook.cells[index].source
                    raise CommandError(
                        f"{path} failed in cell {index + 1}, which starts\n\n"
                        f"    {source.strip().splitlines()[0]}\n\n{problem.strip()}"
                    )
        finally:
            if client.kc is not None:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)


async def _run_cell(
    client: NotebookClient, index: int, warnings_fail: bool
) -> str | None:
    """Run one cell, and describe what went wrong if anything did."""
    cell = client.nb.cells[index]
    if cell.cell_type != "code" or "skip-execution" in cell.metadata.get("tags", []):
        return None
    cell.outputs, cell.execution_count = [], None
    try:
        await client.async_execute_cell(cell, index)
    except CellExecutionError as error:
        frames = [line for out in cell.outputs for line in out.get("traceback", [])]
        text = "\n".join(frames[1:]) or f"{error.ename}: {error.evalue}"
        return re.sub(r"\x1b\[[\d;]*m", "", text)
    except CellTimeoutError:
        return f"It was still running after the limit of {client.timeout} s."
    except DeadKernelError:
        # nbclient reports a cancellation, as by Ctrl-C, in the same way.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None
        return "The kernel died."
    stderr = "".join(out.text for out in cell.outputs if out.get("name") == "stderr")
    if stderr and "remove-stderr" not in cell.metadata.get("tags", []):
        if warnings_fail:
            return f"It gave a warning:\n{stderr}"
        name, said = client.resources["name"], stderr.strip().split("\r")[-1][:300]
        print(f"{name}, cell {index + 1} gave a warning that no page shows:\n{said}")
    shown = (out for out in cell.outputs if out.get("name") != "stderr")
    cell.outputs = _with_whole_streams(shown)
    return None


def _with_whole_streams(outputs: Iterable[NotebookNode]) -> list[NotebookNode]:
    """Where the kernel cuts printed text into messages depends on timing."""
    kept: list[NotebookNode] = []
    for output in outputs:
        if kept and kept[-1].output_type == output.output_type == "stream":
            kept[-1].text += output.text
        else:
            kept.append(output)
    return kept
