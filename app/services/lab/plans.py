"""The choices in the lab, and the settings that they come to.

To add a choice, give a plan a `Selector`, list it in `selectors`, and use it in the settings.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from app.services.selectors import Entry, Selector, numbers
from data.mazes import title_of
from training.dqn.config import Config
from training.imitation.senses import Sense
from training.imitation.settings import Settings, preset, with_preset

GAMES_TO_JUDGE = 100
DEPTHS = 1, 2, 3, 4, 6, 8, 12, 16, None
_MOST_PAIRS = 5000  # So that a forest answers at once.
_HELD_OUT = 0.25
_AI_GAMES, _MOST_FROM_AN_AI = 20, 50_000
_MOVES_WITHOUT_HUNGER = 1000


class Learner(Enum):
    FOREST = auto()
    CNN = auto()
    DQN = auto()


LEARNERS = [
    Entry(Learner.FOREST, "Forest", "Decision trees vote on each move"),
    Entry(Learner.CNN, "CNN", "A network looks at pictures"),
    Entry(Learner.DQN, "DQN", "It teaches itself, from rewards"),
]


class Group(NamedTuple):
    title: str
    about: str


SENSES: dict[Sense, Group] = {
    "danger": Group("Danger", "Which moves crash, and how far it can run"),
    "food": Group("The food", "Where it is, and the way to it"),
    "walls": Group("The walls", "How far away each one is"),
    "room": Group("Room", "How much space each move leads into"),
    "turns": Group("Its last turns", "Which way it turned, and how long ago"),
}


def depth_title(depth: int | None) -> str:
    return "no limit" if depth is None else str(depth)


class ImitatorPlan:
    def __init__(self) -> None:
        self.without: set[Sense] = set()
        self.equal_people = False
        self.ai: tuple[str, str] | None = None
        """The key and the title of an AI to copy in place of any games."""
        self.depth = Selector("Depth", [Entry(each, depth_title(each), "") for each in DEPTHS])
        self.depth.pick(None)
        all_moves = Entry[int | None](None, "All", "How many it learns from")
        first = [Entry[int | None](n, f"{n:,}", "Only the oldest") for n in (50, 200, 1000)]
        self.moves = Selector("Moves", [all_moves, *first])
        self.crashes = Selector(
            "Crashes",
            [
                Entry(False, "Left out", "Each game's last five moves"),
                Entry(True, "Learned", "It copies those moves too"),
            ],
        )

    @property
    def selectors(self) -> list[Selector[Any]]:
        return [self.moves, self.crashes]

    @property
    def sight(self) -> str:
        lacking = [SENSES[sense].title.lower() for sense in SENSES if sense in self.without]
        seen = [SENSES[sense].title.lower() for sense in SENSES if sense not in self.without]
        if len(seen) < len(lacking):
            return f"only {', '.join(seen)}" if seen else "nothing"
        return f"all but {', '.join(lacking)}" if lacking else "everything"

    def settings(
        self, learner: Learner, board_for_an_ai: str, *, from_games: bool = False
    ) -> Settings:
        if self.ai and not from_games:
            flags = {"teacher": self.ai[0], "dagger_rounds": 1, "board": board_for_an_ai}
            settings = replace(
                with_preset(flags), teacher_games=_AI_GAMES, max_pairs=_MOST_FROM_AN_AI
            )
        else:
            settings = replace(preset("clone"), source="all", held_out=_HELD_OUT)
            if learner is Learner.FOREST:
                settings = replace(settings, max_pairs=_MOST_PAIRS)
        if self.crashes.value:
            settings = replace(settings, trim=0, dead_ends=True)
        if self.without:
            settings = replace(settings, view="habits", without=tuple(sorted(self.without)))
        return replace(
            settings,
            model="cnn" if learner is Learner.CNN else "rf",
            depth=self.depth.value if learner is Learner.FOREST else None,
            moves=self.moves.value,
            equal_people=self.equal_people,
            games=GAMES_TO_JUDGE,
        )

    def described(self, learner: Learner) -> dict[str, str]:
        """A phrase for each choice. A run is labelled with those that have changed."""
        return {
            "sight": f"sees {self.sight}",
            "equal": "people weighed equally" if self.equal_people else "moves weighed equally",
            "depth": f"depth {self.depth.chosen.title}" if learner is Learner.FOREST else "",
            **{each.title: f"{each.title}: {each.chosen.title}".lower() for each in self.selectors},
        }


@dataclass(frozen=True)
class Pay:
    """All that a DQN in the lab is paid."""

    food: float = 3
    crash: float = -60
    """Starving costs the same."""
    move: float = 0
    win: float = 50
    has_hunger_limit: bool = True


READY_PAY = [
    Entry(Pay(), "Eat and win", "The usual numbers"),
    Entry(Pay(food=0), "Nothing for food", "What else might make it eat?"),
    Entry(Pay(crash=0), "Crashing is free", "Will it still take care?"),
    Entry(Pay(0, -60, 1, 0, has_hunger_limit=False), "Just stay alive", "Will it play Snake?"),
]


class DqnPlan:
    def __init__(self) -> None:
        self.board, self.pay = "10x10", Pay()
        self.minutes = Selector("Minutes", numbers((0.5, 1, 3, 10, 30), "You can stop early"))
        self.sight = Selector(
            "It sees",
            [
                Entry("nearby", "Hints", "Near cells, and traps"),
                Entry("board", "The board", "It must find traps itself"),
                Entry("features", "Very little", "Fourteen numbers"),
            ],
        )

    @property
    def selectors(self) -> list[Selector[Any]]:
        return [self.sight, self.minutes]

    def config(self) -> Config:
        pay = self.pay
        config = Config(board=self.board, minutes=self.minutes.value).changed(
            observation=self.sight.value,
            reward="events",
            loss_growth=0.0,
            luck_power=0.0,
            hungry_scouts=0.0,
            warm_up_closer_reward=0.0,
            food_reward=pay.food,
            crash_reward=pay.crash,
            starve_reward=pay.crash,
            move_reward=pay.move,
            win_reward=pay.win,
        )
        if not pay.has_hunger_limit:
            config = config.changed(hunger=0, max_steps=_MOVES_WITHOUT_HUNGER)
        # The network learns best if its values stay small, however large the numbers are.
        largest = max(1, abs(pay.crash), abs(pay.win), 20 * abs(pay.food), 100 * abs(pay.move))
        return config.changed(reward_scale=3 / largest)

    def described(self) -> dict[str, str]:
        pay = self.pay
        return {
            **{name: f"{name} {getattr(pay, name):g}" for name in ("food", "crash", "move", "win")},
            "hunger": "a hunger limit" if pay.has_hunger_limit else "no hunger limit",
            "board": f"on {title_of(self.board)}",
            "sight": f"sees {self.sight.chosen.title.lower()}",
            "minutes": f"{self.minutes.chosen.title} min",
        }
