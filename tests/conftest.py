import os
import signal

import pytest
from hypothesis import settings

MODEL_LIBRARIES = ("PIL", "fcl", "reportlab", "scipy", "trimesh")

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
    """Skips where it imports a library that `start.py test` had no cause to install."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            missing = getattr(error.__cause__, "name", None)
            if missing in MODEL_LIBRARIES:
                pytest.skip(f"no {missing}, which start.py installs with the LDraw parts")
            raise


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
