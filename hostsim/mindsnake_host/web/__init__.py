"""The page, and the loopback server behind it. `viewing` serves `--view`.

server    connections, in a thread of its own;  site  says who may ask for which file
source    what stands behind the page:  play  is a game, and  replay  a log
feed      the recent events, for tabs that read at their own pace
static/   the page itself
"""

from collections.abc import Iterator
from contextlib import contextmanager

from mindsnake.events import Listener
from mindsnake_host.voices import Voice
from mindsnake_host.web.server import Server
from mindsnake_host.web.source import Source

__all__ = ["viewing"]


@contextmanager
def viewing(voice: Voice, enabled: bool = True) -> Iterator[Listener]:
    """Opens a page that shows a game live. Any thread may call the listener; it never waits."""
    if not enabled:
        yield lambda event: None
        return
    source = Source(voice)
    with Server(source) as server:
        server.invite()
        yield source.feed.add
