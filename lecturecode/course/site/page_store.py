"""What a step made of each page, for the builds that do not write that page again."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx


@dataclass(frozen=True)
class PageStore:
    name: str

    def put(self, app: Sphinx, page: str, value: Any) -> None:
        self._path(app, page).parent.mkdir(parents=True, exist_ok=True)
        self._path(app, page).write_text(json.dumps(value), encoding="ascii")

    def get(self, app: Sphinx, page: str) -> Any:
        path = self._path(app, page)
        return json.loads(path.read_bytes()) if path.exists() else None

    def _path(self, app: Sphinx, page: str) -> Path:
        return Path(app.doctreedir, self.name, f"{page}.json")
