import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main


@pytest.fixture
def voice_command():
    """Runs `mindsnake voice ...`, and lets any exception but an exit fail the test."""

    def run(*arguments, charset="utf-8"):
        runner = CliRunner(charset=charset)
        return runner.invoke(main, ["voice", *map(str, arguments)], catch_exceptions=False)

    return run
