"""Plain notebooks: the book without MyST, for stock JupyterLab.

As Sphinx writes a page, its nodes become Markdown (`markdown`, `markup`), which is cut
into cells and joined by the page's code (`notebook`). At the end `files` links the
pages of the `book` together, and `extension` writes them and the `archive`.
"""
