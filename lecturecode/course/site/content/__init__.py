"""Any Jupyter Book page, and any notebook that looks right in JupyterLab, as a page."""

from sphinx.application import Sphinx
from sphinx.config import Config

from lecturecode.course.site.content import pages


def setup(app: Sphinx) -> None:
    if _bibliographies(app):
        app.setup_extension("sphinxcontrib.bibtex")


def configure(app: Sphinx, config: Config) -> None:
    config.nb_render_plugin = "lecturecode"
    reader = f"{pages.__name__}.from_markdown"
    config.nb_custom_formats = config.nb_custom_formats | {".md": reader}
    if "bibtex_bibfiles" in config and config.bibtex_bibfiles is None:
        config.bibtex_bibfiles = _bibliographies(app)


def _bibliographies(app: Sphinx) -> list[str]:
    paths = [*app.srcdir.glob("*.bib"), *app.srcdir.glob("[!._]*/*.bib")]
    names = (path.relative_to(app.srcdir).as_posix() for path in paths)
    # Exported notebooks may have taken a copy along.
    return sorted(name for name in names if not name.startswith("notebooks/"))
