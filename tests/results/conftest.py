import pytest
from click.testing import CliRunner

from mindsnake_host.cli import main


@pytest.fixture
def results():
    return lambda *words: CliRunner().invoke(
        main, ["results", *map(str, words)], catch_exceptions=False
    )
