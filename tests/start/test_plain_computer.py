"""The README's test command works on a computer that has none of the optional tools."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import MODEL_LIBRARIES

OPTIONAL = ("playwright", "greenlet", "unicorn", *MODEL_LIBRARIES)
COLLECT = f"""
import sys, pytest
sys.modules.update(dict.fromkeys({OPTIONAL}))  # so that importing them fails
sys.exit(pytest.main(["--collect-only", "-qq", "-p", "no:cacheprovider"]))
"""


@pytest.mark.slow
def test_a_test_that_lacks_its_library_is_skipped_and_fails_no_other():
    environment = {name: it for name, it in os.environ.items() if name != "MINDSNAKE_NO_SKIPS"}
    done = subprocess.run(
        [sys.executable, "-c", COLLECT],
        cwd=Path(__file__).parents[2],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == pytest.ExitCode.OK, done.stdout[-3000:]
    assert "no playwright" in done.stdout
