"""The missions' rule sets, and one mission's game."""

from mindsnake.announcer import Announcer
from mindsnake.cube import Cell
from mindsnake.games.snake.game import Game, Level
from mindsnake.games.snake.missions import ladder
from mindsnake.games.snake.missions.guide import Guide
from mindsnake.games.snake.missions.ladder import Ladder
from mindsnake.games.snake.missions.plan import MISSIONS
from mindsnake.games.snake.playing import Snake
from mindsnake.games.snake.rules import Standard
from mindsnake.head import HeadSteering
from mindsnake.phases.base import PATIENCE_MS, Context, Lines, Phase
from mindsnake.saved import Saved


class Missions(Standard):
    """In the table it stands for all missions. `_take_up` makes it the rules of one."""

    levels = (Level(0, 27, None),)
    endings = ("wall", "tail", "stone", "astray")
    mission_count = len(MISSIONS)
    has_clock = is_ranked = has_stars = False
    quickening_ms = fastest_ms = 0
    number = 1

    def own_items(self, context: Context) -> Ladder:
        if not isinstance(context.ladder, Ladder):
            context.ladder = Ladder(context)
        return context.ladder

    def stars(self, saved: Saved) -> "list[int]":
        return ladder.stars(saved)

    def next_mission(self, saved: Saved) -> int:
        return ladder.current(saved)

    def help(self, context: Context) -> "list[str]":
        mission = MISSIONS[(self.number if context.playing else ladder.current(context.saved)) - 1]
        return [
            *(it for it in mission.ideas() if it not in ("idea_layers", "idea_all")),
            *("learn_ask_food", *(["help_stones"] if mission.stones else [])),
            *("learn_ask_head", "help_snake", "learn_pause" if mission.beat_ms else "help_move"),
            "help_volume",
        ]

    def start(self, context: Context, level: int) -> Phase:
        if context.head.zero is None:
            context.head.take_zero()
        number = ladder.current(context.saved)
        rules = OnTheBeat("mission_beat") if MISSIONS[number - 1].beat_ms else Missions("missions")
        rules._take_up(number)
        return MissionGame(context, rules)

    def _take_up(self, number: int) -> None:
        self.number, mission = number, MISSIONS[number - 1]
        self.body, self.stones = mission.snake, mission.stones
        self.levels = (Level(mission.beat_ms, len(mission.snake) + len(mission.food), None),)
        self.food_count = len(mission.food) if mission.by_heart else 1
        self.food_is_replaced = not mission.by_heart
        self.is_forgiving = mission.kind and not self.has_clock
        self.warns_on_level = 1 if mission.kind and self.has_clock else None
        self.start_fields = {"mission": number, "fewest": len(mission.way), "stones": self.stones}

    def course(self, seed: int) -> "list[Cell]":
        return list(MISSIONS[self.number - 1].food)

    def record_name(self, pace: str) -> str:
        return ladder.record_name(self.number)


class OnTheBeat(Missions):
    has_clock = True


class MissionGame(Snake):
    def __init__(self, context: Context, rules: Missions) -> None:
        self._number, self._ladder = rules.number, rules.own_items(context)
        self._mission = mission = MISSIONS[rules.number - 1]
        self._ideas = self._ladder.new_ideas(rules.number)
        opening = [("mission", str(rules.number)), *[(it,) for it in self._ideas]]  # type: Lines

        def guide(announcer: Announcer, game: Game) -> Guide:
            self._guide = Guide(announcer, game, mission, opening)
            return self._guide

        super().__init__(context, rules, 1, HeadSteering(context.head), guide)
        self._ladder.begin(rules.number)
        if self._ladder.is_hint_due(rules.number):
            self._guide.hint = [("hint", *mission.way[: (len(mission.way) + 1) // 2])]
        self._prompt()

    def reminder(self) -> Lines:
        return super().reminder() if self.game.moves else self._guide.reminder()

    def _prompt(self) -> None:
        is_start = not self.game.moves
        prompts = list(self._guide.hint) if is_start else []
        if self.rules.has_clock:  # the player plans first, for as long as they like
            self._is_paused, self.light, self.patience_ms = True, "amber", PATIENCE_MS
            self.suspend("plan")
            prompts.append(("start_beat",))
        elif is_start and "idea_moves" in self._ideas:
            prompts.append(("help_move",))
        self._context.announcer.say("prompt", prompts)

    def go_on(self, reason: str, has_new_zero: bool = False) -> None:
        super().go_on(reason, has_new_zero)
        if reason != "player":  # the whole task is told again, which no beat could wait for
            self._prompt()

    def resume_after_fault(self, counts_jumped: bool) -> None:
        self.go_on("fault", counts_jumped)

    def _move(self) -> None:
        super()._move()
        is_astray = self.game.moves >= self._mission.most_moves and not self.rules.is_forgiving
        if is_astray and not self.result:
            self.game.result = "astray"
            self._finish("astray")

    def _claim(self) -> None:
        if self.game.result == "win":
            super()._claim()

    def _more_at_the_end(self) -> "dict[str, int]":
        return {"stars": self._mission.stars(self.game.moves)} if self.result == "win" else {}

    def _count_loss(self) -> None:
        """The missions have their own help."""

    def quit(self) -> None:
        self._guide.put_off_opening()
        self._context.told.update(it for it in self._ideas if (it,) not in self._guide.unheard)
        if self.result:
            self._context.take_up_changes()
            earned = self._more_at_the_end().get("stars", 0)
            self._guide.last_words = self._ladder.finish(self._number, earned)
        super().quit()
