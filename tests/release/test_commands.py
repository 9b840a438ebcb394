"""What users typed with an earlier release still works, unless CHANGELOG.md says otherwise."""

import inspect
import json

import click
import pytest

from mindsnake_host.cli import main
from mindsnake_host.sim import Simulation, simulate
from tests.release.test_released import FIXTURES

RELEASES = {it.parent.name: json.loads(it.read_text()) for it in FIXTURES.glob("*/commands.json")}
WITHDRAWN_CHOICES = {"learn", "beat"}  # the manual never named the second


@pytest.mark.parametrize(
    ("release", "words"), [(it, words) for it in sorted(RELEASES) for words in RELEASES[it]]
)
def test_every_command_option_and_choice_is_still_there(release, words):
    command = main
    for word in words.split():
        command = command.get_command(click.Context(command), word)
    options = {name: it for it in command.params for name in it.opts + it.secondary_opts}
    for name, choices in RELEASES[release][words].items():
        assert set(choices) - set(getattr(options[name].type, "choices", ())) <= WITHDRAWN_CHOICES


@pytest.mark.parametrize("function", [simulate, Simulation])
def test_the_simulator_keeps_its_keywords(function):
    defaults = {name: it.default for name, it in inspect.signature(function).parameters.items()}
    released = {"rules": "standard", "head": "gimbal", "voice": "en", "seed": 0, "games": 1}
    released |= {"level": 1, "via": "direct", "python": None, "pace": "normal", "listed": "all"}
    released |= {"mission": None}
    assert released.items() <= defaults.items()
