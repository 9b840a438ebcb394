import sys
from contextlib import ExitStack

import pytest

from tests.support.helpers import PYTHON_35, Table


@pytest.fixture
def ev3(tmp_path):
    """Launches the game on a virtual EV3, under Python 3.5 where there is one."""
    if sys.platform == "win32":
        pytest.skip("the virtual EV3 needs Linux or macOS")
    from mindsnake_host.sim.ev3.rig import Ev3Rig, Launch  # noqa: PLC0415

    with ExitStack() as stack:

        def launch(prepare=None, mounting=None, rules=None, **how):
            table = Table(
                Ev3Rig,
                rules=rules,
                prepare=prepare,
                mounting=mounting,
                folder=tmp_path / "MindSnake",
                launch=Launch(PYTHON_35 or sys.executable, **how),
            )
            table.machine, table.folder = table.rig.machine, tmp_path / "MindSnake"
            return stack.enter_context(table)

        yield launch
