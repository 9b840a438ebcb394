"""How the motors of each brick are mounted. One computer may meet every brick of a school."""

import json

from mindsnake.entries import settings_in
from mindsnake.events import Event
from mindsnake.saved import DEFAULTS
from mindsnake.store import MOUNTING, Store

SETTING = "bricks"
MAX_BRICKS = 100


class Mountings:
    """A listener. It keeps the result of set-up in the settings, under the brick's own number."""

    def __init__(self, store: Store | None) -> None:
        self._store = store
        self._brick = ""
        self._of_this_run: dict[str, object] = {}  # in case the store cannot save them
        if store:
            store.keeps_mounting = False

    def take_up(self, brick: str) -> dict[str, object]:
        """Returns that brick's mounting. From now on, set-up is for that brick."""
        self._brick = brick
        stored = settings_in(json.dumps(self._all().get(brick)).encode())
        return {key: (dict(DEFAULTS) | stored)[key] for key in MOUNTING}

    def __call__(self, event: Event) -> None:
        if event["event"] != "mounting":
            return
        mounting = self._of_this_run[self._brick] = {key: event[key] for key in MOUNTING}
        others = [it for it in self._all().items() if it[0] != self._brick][1 - MAX_BRICKS :]
        if self._store:
            self._store.change_settings({SETTING: dict(others) | {self._brick: mounting}})

    def _all(self) -> dict[str, object]:
        stored = self._store and dict(self._store.settings()).get(SETTING)
        return (stored if isinstance(stored, dict) else {}) | self._of_this_run
