import gc

import pytest
from hypothesis import HealthCheck, settings
from support import browsers, schedule

# A worker holds millions of objects, from modules and parsed pages. At Python's usual
# pace, looking among them for garbage takes a fifth of the time to collect the tests.
gc.set_threshold(50_000)
pytest.register_assert_rewrite("support.controls")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--chapter",
        metavar="NAME",
        help="build book/NAME alone, and of tests/book run only what is about it",
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=schedule.rank)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    if config.option.dist != "loadfile":
        return None
    config.option.loadscopereorder = False  # Which would go by the number of tests.
    return schedule.ByFileOrPage(config, log)


# Not for the session: Playwright holds an event loop, and other tests start their own.
@pytest.fixture(scope="module")
def browser():
    with browsers.chromium(*browsers.SHELL, *browsers.WHOLE) as started:
        yield started
