import os
import shutil
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from filelock import FileLock

from mindsnake_host.cli import main
from tests.site.harness import AS_ON_HTTP, CLOCK, PYODIDE, import_a_voice
from tests.web.conftest import EARS, TAUGHT, _firefox, browser, serve, visit_in_firefox  # noqa: F401
from tools.web_host import Host


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Each file of the site by its name. It is built once, however many workers there are."""
    if not (PYODIDE.is_dir() and shutil.which("node")):
        pytest.skip("no Pyodide: run python start.py lint page")
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "site"
    with FileLock(folder.with_suffix(".lock")), pytest.MonkeyPatch.context() as patch:
        if not folder.exists():
            patch.setenv("MINDSNAKE_HOME", str(tmp_path_factory.mktemp("home")))
            name = import_a_voice()
            arguments = ["site", str(folder), "--pyodide", str(PYODIDE), "--voice", name.upper()]
            assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    paths = filter(lambda it: it.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def host(built):
    with Host(built) as host:
        yield host


@pytest.fixture
def visit(browser, host):  # noqa: F811
    """Opens a tab of a new player. The test fails if a script does, or asks any other host."""
    complaints = []

    def open_tab(query="", script=TAUGHT, may_fail=False, goes_offline=False, **options):
        options = {"locale": "en-GB", **options}
        context = stack.enter_context(browser.new_context(reduced_motion="reduce", **options))
        ours = (host.address, "blob:", "file:")
        context.on("request", lambda it: it.url.startswith(ours) or complaints.append(it.url))
        context.on("weberror", lambda it: may_fail or complaints.append(it.error.stack))
        page = context.new_page()
        for text in (CLOCK, EARS, script, "" if goes_offline else AS_ON_HTTP):
            page.add_init_script(f"if (location.protocol !== 'about:') {{ {text} }}")
        page.goto(query if "://" in query else host.address + query)
        return page

    with ExitStack() as stack:
        yield open_tab
    assert complaints == []
