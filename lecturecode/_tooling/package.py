"""The installed library, ready to put in a zip: it is on no package index."""

from importlib.metadata import requires

from lecturecode._tooling.library import PACKAGE, library_files


def package_files() -> dict[str, bytes]:
    """The files that a notebook can import, by path: `lecturecode/bernoulli.py`, ...

    Unpacked beside a notebook, they work with no installation. The course's own
    tools and the packaged book are left out.
    """
    return {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for path in library_files()
    }


def requirements(*extras: str) -> list[str]:
    """What the library needs, and what these extras add, as pip reads it."""
    markers = {"", *(f'extra == "{extra}"' for extra in extras)}
    lines = (line.partition(";") for line in requires("lecturecode") or [])
    return sorted(
        {
            package.strip()
            for package, _, marker in lines
            if marker.replace("'", '"').strip() in markers
        }
    )
