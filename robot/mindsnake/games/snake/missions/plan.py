"""The missions, in order. A cell is written as its address: "25" is the centre."""

from mindsnake.cube import Cell, cell_at

WAYS = {"R": "right", "L": "left", "U": "up", "D": "down", "F": "farther", "C": "closer"}
KEYS = tuple("123456789")
STARS = 3
SPARE_MOVES = 2  # for two stars. A detour in the cube is never shorter.


def _cells(addresses: str) -> "tuple[Cell, ...]":
    for it in addresses.split():
        if it[0] not in "123" or it[1:] not in KEYS:
            raise ValueError("{!r} is no address. Write addresses like this: 11 25 39".format(it))
    return tuple([cell_at(int(it[0]), int(it[1])) for it in addresses.split()])


class Mission:
    """`food` comes one at a time, or all at once if it is eaten `by_heart`. `way` is one of the
    shortest, in the letters of WAYS: the brick solves nothing, so it gives the stars and the hint.
    `snake` begins with the head. With `beat_ms`, the snake moves by itself. A `kind` mission cannot
    be lost, or if it has a beat, it warns of danger."""

    def __init__(  # noqa: PLR0913
        self,
        food: str,
        way: str,
        *,
        snake: str = "25",
        stones: str = "",
        by_heart: bool = False,
        beat_ms: int = 0,
        kind: bool = False
    ) -> None:  # fmt: skip
        if not set(way) <= set(WAYS):
            raise ValueError("{!r} is no way. Use the capital letters R L U D F C.".format(way))
        self.food = _cells(food)
        self.way = [WAYS[it] for it in way]
        self.snake = _cells(snake)
        if not (self.snake and self.food):
            raise ValueError("A mission needs a snake and some food.")
        self.stones = _cells(stones)
        self.by_heart = by_heart
        self.beat_ms = beat_ms
        self.kind = kind

    @property
    def most_moves(self) -> int:
        """A player who has made so many is lost, and is better off starting again."""
        return 2 * len(self.way) + 6

    def stars(self, moves: int) -> int:
        fewest = len(self.way)
        return 1 + (moves <= fewest + SPARE_MOVES) + (moves <= fewest)

    def ideas(self) -> "list[str]":
        """The sentences that explain this mission."""
        hard = (
            ("idea_stones", self.stones),
            ("idea_memory", self.by_heart),
            ("idea_knot", self.snake[1:]),
            ("idea_beat", self.beat_ms),
        )
        ideas = [idea for idea, is_here in hard if is_here]
        if ideas:
            return ["idea_moves", *ideas, *(["idea_all"] if ideas[2:] else [])]
        has_layers = any(cell[1] != self.snake[0][1] for cell in self.food)
        return ["idea_moves", *(["idea_layers"] if has_layers else [])]


MISSIONS = [
    # One layer, and then three.
    Mission("26 29", "RC", kind=True),
    Mission("22 24 28", "FLCRC"),
    Mission("15 16 36", "URDD"),
    Mission("12 38 34", "UFDDCCLF"),
    Mission("13 37 15", "RUFLLDDCCRUUF"),
    # Stones.
    Mission("26", "URRD", snake="24", stones="25"),
    Mission("26 13", "URRDUF", snake="24", stones="22 25 28"),
    Mission("35 11", "FDDCFLUU", snake="15", stones="25 34 36"),
    Mission("11 36", "RFFLRRDDC", snake="17", stones="14 25"),
    Mission("31 19", "LLUFFDURRCCU", snake="39", stones="16 28 32 34"),
    # Food from memory.
    Mission("29 22", "FRCC", by_heart=True),
    Mission("13 37", "RUFLLDDCC", by_heart=True),
    Mission("21 29 26", "RCLLFF", by_heart=True),
    Mission("37 12 28", "UFDCCLD", by_heart=True),
    Mission("11 36 17 32", "RDLFLUUCC", by_heart=True),
    # A long snake in a knot.
    Mission("29 11", "URRDLLUFF", snake="27 28 25 24"),
    Mission("23 35 18", "URRDLDCUUC", snake="21 24 25 22 12", stones="26"),
    Mission("33 27 11", "RCDDFULCCLUFF", snake="12 22 23 26 25 35", stones="24 32"),
    Mission("35 11 28", "CDDFFUULCRDC", snake="15 25 26 36 39 38 37", stones="21 24"),
    Mission("11 37", "RUCLLFDDCC", snake="22 21 24 25 28 29 39", stones="12 35"),
    # The beat.
    Mission("26 19 12", "RUCLFF", beat_ms=6000, kind=True),
    Mission("22 34 18 26", "FLDCRUUCRDF", stones="24", beat_ms=5000, kind=True),
    Mission("16 22 38 27", "RULDFDCCLU", stones="12 28", beat_ms=4500),
    Mission("39 31 14", "LURCCDLLFFUUC", snake="33 36 35 38 37 27 28 25", beat_ms=4000),
    Mission("12 36 28 34 14", "FURDDCCLULDFUU", stones="15 26 35", beat_ms=3500),
    # All together.
    Mission("13 37", "RFULLDDCC", snake="25 22 21", stones="16 28", by_heart=True),
    Mission("39 11", "FRRDCCD", snake="14 15 25 26", stones="24 36", by_heart=True),
    Mission("11 36 18", "DRLUUCLFF", stones="22 26", by_heart=True, beat_ms=4500),
    Mission("26 14 29", "RDFULLURCRD", snake="28 25 24 27 17", stones="13 16", beat_ms=4000),
    # One food lies in a dead end, so it must be eaten last.
    Mission(
        "26 17 37 32",
        "DLULFRRDLFDCCL",
        snake="19 16 15 18 28 25",
        stones="11 27 34",
        by_heart=True,
        beat_ms=4000,
    ),
]
