"""The Sphinx extension that every `_config.yml` names. It installs `build/steps.py`."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.typing import ExtensionMetadata

from lecturecode.course.build import steps

# Sphinx calls the lowest priority first, and equal ones in the order of connection.
_FIRST, _LAST = 0, 1000


def setup(app: Sphinx) -> ExtensionMetadata:
    for part in steps.DECLARATIONS:
        part.setup(app)
    for event, functions in steps.STEPS.items():
        priority = _FIRST if steps.OTHERS in functions else _LAST
        for function in functions:
            if function is None:
                priority = _LAST
            else:
                app.connect(event, function, priority)
    for following, during in steps.WHILE_READING.items():
        app.add_transform(_transform(during, before=following))
    for following, during in steps.WHILE_WRITING.items():
        app.add_post_transform(_transform(during, before=following))
    return {"parallel_read_safe": False, "parallel_write_safe": True}


def _transform(functions: list[steps.Step], *, before: Any) -> type[SphinxTransform]:
    class Steps(SphinxTransform):
        default_priority = before.default_priority - 1

        def apply(self, **kwargs: Any) -> None:
            for function in functions:
                function(self.app, self.document)

    return Steps
