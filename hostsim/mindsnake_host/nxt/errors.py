"""How talking to an NXT fails."""

from mindsnake_host.errors import MindSnakeError


class NxtError(MindSnakeError):
    def __init__(self, cause: str, next_step: str) -> None:
        super().__init__(f"{cause} {next_step}")
        self.cause = cause
        self.next_step = next_step


class LinkError(NxtError):
    """The brick is out of reach. A link that has raised this is closed."""


class LostError(LinkError):
    """A link that was open has broken."""


class GarbledError(LinkError):
    """What came back is no NXT's reply."""


class RefusedError(NxtError):
    """The firmware answered with an error status."""

    def __init__(self, status: int, meaning: str) -> None:
        super().__init__(
            f"The NXT refused a command: {meaning} (status {status:02X}).",
            "Switch it off and on, and check that it has LEGO's firmware.",
        )
        self.status = status


class NoRoomError(NxtError):
    """The voice or the program does not fit in the brick's flash."""
