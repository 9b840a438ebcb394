import pytest

from mindsnake.announcer import TOPICS, Announcer


@pytest.fixture(autouse=True)
def _no_misspelt_topic(monkeypatch):
    """On a robot it would only leave a stale line in the queue."""

    def drop(announcer, *topics, drop=Announcer.drop):
        assert set(topics) <= set(TOPICS)
        drop(announcer, *topics)

    monkeypatch.setattr(Announcer, "drop", drop)
