"""Run Sphinx on a Jupyter Book, so that nothing is stale and no work is done twice."""

import json
import shutil
from pathlib import Path

from lecturecode._tooling.library import (
    PACKAGE,
    dates_and_sizes,
    digest,
    site_fingerprint,
)
from lecturecode.course.runtime.cache import runtime_folder


def run_sphinx(book: Path, work: Path, *, builder: str) -> Path:
    """Build `book` under the folder `work`, and return the folder with the result."""
    folder = work / builder
    # Sphinx warns about a page only when it reads it, and leaves behind the pages
    # that drop out of the contents. So its state is kept only from a clean build
    # with the same contents, settings and tools.
    settings = [(book / name).read_bytes() for name in ("_config.yml", "_toc.yml")]
    stamp = folder / f"clean-{digest([str(book), *settings, site_fingerprint()])}"
    # Taken first, so that the next build sees an edit that is made during this one.
    made = {work.parent, work.with_name("html")} - {book}
    sources = dates_and_sizes([book, PACKAGE, runtime_folder()], skip=made)
    if stamp.exists():
        last = json.loads(stamp.read_bytes())
        if last["state"] == [sources, dates_and_sizes(map(Path, last["others"]))]:
            print("Nothing has changed since the last build.")
            return folder / "out"
        stamp.unlink()
    elif folder.exists():
        shutil.rmtree(folder)
    if builder == "latex":
        # It follows a clean build of the site, which has read every page already.
        for name in ("doctrees", "jupyter_execute"):
            if (read := work / "html" / name).exists():
                shutil.copytree(read, folder / name, dirs_exist_ok=True)

    # Importing Sphinx takes longer than all the rest of a build with nothing to do.
    from lecturecode.course.build.sphinx_app import build_strictly

    others = [folder / "out", *build_strictly(book, work, builder=builder)]
    state = [sources, dates_and_sizes(others)]
    draft = folder / "stamp"
    draft.write_text(json.dumps({"others": list(map(str, others)), "state": state}))
    draft.replace(stamp)
    return folder / "out"
