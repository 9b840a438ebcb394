"""What a player makes of the samples that leave the speaker."""

from dataclasses import dataclass

from mindsnake.clips import CLIPS
from mindsnake_host.sim.robot import Robot
from mindsnake_host.voices.voice import RATE_HZ, WAV_HEADER_BYTES

BYTES_PER_MS = RATE_HZ * 2 / 1000


@dataclass(frozen=True)
class Heard:
    clip: str
    began_ms: int  # its first sample that is not silence
    volume_percent: int


class Ear:
    """A clip is heard when its every sample has been played, with no break."""

    def __init__(self, robot: Robot) -> None:
        self.volume_percent = 100
        self.heard: list[Heard] = []
        self.complaints: list[str] = []
        self._robot = robot
        self._sound = b""
        self._began_at_percent = self.volume_percent
        self._clips = {
            clip: robot.voice.wav_path(clip).read_bytes()[WAV_HEADER_BYTES:].strip(b"\0")
            for clip in CLIPS
        }

    def carry(self, samples: bytes, until_ms: float) -> None:
        if not self._sound:
            self._began_at_percent = self.volume_percent
        self._sound = sound = (self._sound + samples).lstrip(b"\0")
        for clip, whole in self._clips.items() if sound else ():
            if sound.startswith(whole):
                began_ms = round(until_ms - len(sound) / BYTES_PER_MS)
                self.heard.append(Heard(clip, began_ms, self._began_at_percent))
                self._robot.heard.append(clip)
                self._sound = b""
                self.carry(sound[len(whole) :], until_ms)
                return

    def cut(self) -> None:
        """The program has ended the sound on purpose."""
        if not any(whole.startswith(self._sound) for whole in self._clips.values()):
            self.complain("a sound that is not one of the voice's")
        self._sound = b""

    def fall_silent(self) -> None:
        if self._sound:
            self.complain("a clip broke off")
        self.cut()

    def complain(self, complaint: str) -> None:
        self.complaints.append(complaint)
