"""`lecturecode build`: find the book, build it aside, put the site in place."""

import time
from pathlib import Path

from lecturecode._tooling.locks import alone
from lecturecode.course.build.pdf import build_pdf, check_pdf, remove_outdated_pdf
from lecturecode.course.build.source import find_book, prepared
from lecturecode.course.build.sphinx_run import run_sphinx
from lecturecode.course.edition.pin import is_outdated
from lecturecode.course.publish import publish


def build(source: Path | None, output: Path, *, pdf: bool = False) -> None:
    start = time.perf_counter()
    output = output.resolve()
    found = find_book(source)
    work = output / ".lecturecode"  # For caches and drafts.
    with alone(work / "lock", other=f"build into {output}"):
        if pdf:
            check_pdf(work, output)
        with prepared(found, work) as book:
            publish(run_sphinx(book, work, builder="html"), output / "html")
            # Without it, GitHub Pages serves no folder whose name starts with "_".
            (output / "html/.nojekyll").touch()
            remove_outdated_pdf(book, work, output)
            if pdf:
                print(f"The PDF is {build_pdf(book, work, output)}")
    if is_outdated(found):
        print("Your workflow installs another version. Run `lecturecode pin`.")
    print(f"Built in {time.perf_counter() - start:.0f} s. Open this in a browser:")
    print(output / "html" / "index.html")
