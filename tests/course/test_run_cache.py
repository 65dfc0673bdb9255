"""A chapter runs again when a file that it read has changed, and only then."""

import json

import nbformat
import pytest

from lecturecode._tooling.library import PACKAGE, dates_and_sizes, library_files
from lecturecode.course.site.run_cache import fill_outputs


def fill(folder, code):
    """What the code printed, and the files on which that depends."""
    path = folder / "chapter.ipynb"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    reads = fill_outputs({path: notebook}, {path: folder / ".cache"}, timeout=300)
    return "".join(out.text for out in notebook.cells[0].outputs).strip(), reads[path]


def test_a_run_depends_on_the_models_and_data_that_it_used(tmp_path):
    code = "import lecturecode; data = lecturecode.datasets.longley()"
    names = {file.relative_to(PACKAGE).as_posix() for file in fill(tmp_path, code)[1]}
    assert {"__init__.py", "datasets/__init__.py", "datasets/longley.csv"} <= names
    assert not {"datasets/penguins.csv", "bernoulli/__init__.py"} & names


def test_a_file_with_a_computed_name_is_followed_by_its_content(tmp_path, capsys):
    code = "print(open('data/flips' + '.' + 'csv').read())"
    (tmp_path / "data").mkdir()
    for flips, runs in [("1,0,1", True), ("1,0,1", False), ("0,0,0", True)]:
        (tmp_path / "data/flips.csv").write_text(flips)
        assert fill(tmp_path, code) == (flips, [tmp_path / "data/flips.csv"])
        assert ("Running" in capsys.readouterr().out) == runs
    [entry] = (tmp_path / ".cache").iterdir()
    assert str(tmp_path) not in json.loads(entry.read_bytes())["reads"].popitem()[0]


def test_a_run_that_starts_a_process_depends_on_the_whole_library(tmp_path):
    code = "import subprocess, sys; done = subprocess.run([sys.executable, '-c', ''])"
    assert fill(tmp_path, code)[1] == library_files()


@pytest.mark.parametrize("change", ["edit", "add", "remove", "rename"])
def test_any_change_in_a_folder_shows_in_its_dates_and_sizes(tmp_path, change):
    (file := tmp_path / "a.txt").write_text("one")
    (tmp_path / "circle").symlink_to(tmp_path, target_is_directory=True)
    before = dates_and_sizes([tmp_path])
    (tmp_path / ".a.txt.swp").touch()
    assert dates_and_sizes([tmp_path]) == before
    {
        "edit": lambda: file.write_text("three"),
        "add": (tmp_path / "b.txt").touch,
        "remove": file.unlink,
        "rename": lambda: file.rename(tmp_path / "b.txt"),
    }[change]()
    assert dates_and_sizes([tmp_path]) != before


def test_a_line_that_the_kernel_sends_in_pieces_is_one_output(tmp_path):
    cell = nbformat.v4.new_code_cell("print('one', end=' ', flush=True); print('line')")
    path, notebook = tmp_path / "a.ipynb", nbformat.v4.new_notebook(cells=[cell])
    fill_outputs({path: notebook}, {path: tmp_path / ".cache"}, timeout=300)
    # MyST-NB would put a line break between any two.
    assert [output.text for output in cell.outputs] == ["one line\n"]
