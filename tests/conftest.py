import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

MODEL_LIBRARIES = ("PIL", "fcl", "reportlab", "scipy", "trimesh")
MAY_BE_MISSING = {
    **dict.fromkeys(MODEL_LIBRARIES, "start.py installs it where the LDraw parts are"),
    **dict.fromkeys(("playwright", "greenlet"), "start.py installs it where Chromium is"),
    "fcntl": "the EV3's own code needs Linux or macOS",
}

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Tests send Ctrl-C to their children, which would inherit a background job's deafness to it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own settings, records or voices."""
    monkeypatch.setenv("MINDSNAKE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Module(pytest.Module):
    """Skips where it imports something that this computer need not have."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = str(getattr(error.__cause__, "name", "")).partition(".")[0]
            if missing in MAY_BE_MISSING:
                pytest.skip(f"no {missing}: {MAY_BE_MISSING[missing]}")
            raise


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests")


def pytest_collection_modifyitems(config, items):
    """A slow test runs with --all, or when its own file is named."""
    named = {Path(it.partition("::")[0]).resolve() for it in config.args}
    left_out = [it for it in items if it.get_closest_marker("slow") and it.path not in named]
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=left_out)
        items[:] = [it for it in items if it not in left_out]


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


def refuse_a_skip():
    """CI has every tool, so a skip there is a failure, unless it is for data that was not given."""
    report = yield
    absent = [name for name in ("LDRAWDIR", "MINDSNAKE_RSO_SAMPLES") if name not in os.environ]
    is_for_data = report.skipped and any(name in str(report.longrepr) for name in absent)
    if report.skipped and not is_for_data and os.environ.get("MINDSNAKE_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


pytest_runtest_makereport = pytest_make_collect_report = pytest.hookimpl(wrapper=True)(
    refuse_a_skip
)
