"""Let one command at a time work in a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def alone(path: Path, *, other: str) -> Iterator[None]:
    """Hold the lock file `path`. If some `other` command has it, say so and wait."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another {other}.", flush=True)
        held = lock.acquire()
    with held:
        yield
