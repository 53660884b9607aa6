"""The choices on the Train screen, and the settings that they come to.

To add a choice, add a `Knob` to `imitator_knobs` or `dqn_knobs`. It appears under More settings.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from training.dqn.config import Config
from training.imitation.settings import Settings, preset, with_preset

GAMES_TO_JUDGE = 100
_AI_GAMES = 20


class Learner(Enum):
    FOREST = auto()
    CNN = auto()
    DQN = auto()


class Source(Enum):
    """Whose games an imitator learns from."""

    OWN = auto()
    OTHER_PEOPLE = auto()
    FILES = auto()
    AI = auto()


@dataclass(frozen=True)
class Entry[Value]:
    value: Value
    title: str
    about: str


class Selector[Value]:
    """A row that steps through its entries. The first is the default."""

    def __init__(self, title: str, entries: Sequence[Entry[Value]]) -> None:
        self.title, self.entries, self.chosen = title, entries, entries[0]

    @property
    def value(self) -> Value:
        return self.chosen.value

    @property
    def is_changed(self) -> bool:
        return self.chosen != self.entries[0]

    def step(self, by: int) -> None:
        self.chosen = self.entries[(self.entries.index(self.chosen) + by) % len(self.entries)]

    def pick(self, value: Value) -> None:
        self.chosen = next(entry for entry in self.entries if entry.value == value)


class Knob[Target, Value](Selector[Value]):
    """A selector that changes some settings: `apply` returns them with its value put in."""

    def __init__(
        self, title: str, entries: Sequence[Entry[Value]], apply: Callable[[Target, Value], Target]
    ) -> None:
        super().__init__(title, entries)
        self.apply = apply


def numbers[Number: float](values: Sequence[Number], about: str) -> list[Entry[Number]]:
    return [Entry(value, f"{value:g}", about) for value in values]


def imitator_knobs() -> list[Knob[Settings, Any]]:
    more_games = "More games show more of a player's ways"
    trimming = "Moves dropped from the end of each game, since they led to the crash"
    return [
        Knob(
            "How many games",
            [Entry(0, "All", more_games), *numbers((1, 3, 5, 10, 20, 50), more_games)],
            _with_games,
        ),
        Knob(
            "Trim",
            [*numbers((5, 10, 20), trimming), Entry(0, "0", "It learns crashes and dead ends too")],
            lambda settings, trim: replace(
                settings, trim=trim, dead_ends=settings.dead_ends or trim == 0
            ),
        ),
        Knob(
            "Score filter",
            numbers((5, 10, 20, 0), "Games that scored less are left out"),
            lambda settings, score: replace(settings, min_score=score),
        ),
        Knob(
            "It sees",
            [
                Entry(None, "The usual", "Room, distances and its last turns. A CNN sees pictures"),
                Entry("flooded", "Room to move", "Flood fills show where each turn leads"),
                Entry("facing", "Surroundings", "The food and what is close, as it faces them"),
                Entry("fixed", "The board as it lies", "Each direction is learned apart"),
            ],
            lambda settings, view: settings.changed(view=view),
        ),
    ]


def _with_games(settings: Settings, games: int) -> Settings:
    if settings.teacher:
        return replace(settings, teacher_games=games)
    return replace(settings, latest=games)


def dqn_knobs() -> list[Knob[Config, Any]]:
    usual = Config().rewards
    return [
        Knob(
            "Rewards",
            [
                Entry("shaped", "With advice", "Food, crashes, and small costs for making a mess"),
                Entry(
                    "events", "No advice", "No costs for a mess. At first, nearing the food pays"
                ),
            ],
            lambda config, reward: config.changed(reward=reward),
        ),
        Knob(
            "Food",
            [
                Entry(usual.food_reward, "The usual", "What eating earns"),
                Entry(0.0, "Nothing", "Will it eat at all?"),
                Entry(20.0, "Lavish", "Will it take more risks?"),
            ],
            _with_food_reward,
        ),
        Knob(
            "Crashing",
            [
                Entry(True, "The usual", "What a crash costs"),
                Entry(False, "Nothing", "Will it still take care?"),
            ],
            lambda config, costs: (
                config if costs else config.changed(crash_reward=0, forfeit_moves=0)
            ),
        ),
        Knob(
            "It sees",
            [
                Entry("nearby", "Board and hints", "The cells round it, and flood fills"),
                Entry("board", "Only the board", "It must work out traps for itself"),
                Entry("features", "Fourteen numbers", "The food's side, and four facts a turn"),
            ],
            lambda config, observation: config.changed(observation=observation),
        ),
    ]


def _with_food_reward(config: Config, reward: float) -> Config:
    if reward == 0:  # The warm-up would still pay for nearing the food.
        config = config.changed(warm_up_closer_reward=0)
    return config.changed(food_reward=reward)


_LEARNERS = [
    Entry(Learner.FOREST, "Forest", "Many decision trees vote on the move its teacher would make"),
    Entry(Learner.CNN, "CNN", "A neural network looks at the board and copies its teacher"),
    Entry(Learner.DQN, "DQN", "A neural network teaches itself, by trial and error, from rewards"),
]
_SOURCES = [
    Entry(Source.OWN, "Mine", "The games that you have played on this computer"),
    Entry(Source.OTHER_PEOPLE, "Other people's", "Anyone who has played on this computer"),
    Entry(Source.FILES, "Files", "Games that people have exported or handed in"),
    Entry(Source.AI, "An AI's", "It plays some games, then corrects its pupil's"),
]
_MINUTES = numbers((1, 3, 10, 30, 0.5), "You can stop early, and carry on later")


class Plan:
    """What has been chosen."""

    def __init__(self) -> None:
        self.learner = Selector("Learner", _LEARNERS)
        self.source = Selector("Whose games", _SOURCES)
        self.board = "10x10"
        """A DQN's."""
        self.minutes = Selector("Minutes", _MINUTES)
        self.imitator_knobs, self.dqn_knobs = imitator_knobs(), dqn_knobs()
        self.player_ids: set[str] = set()
        self.files: list[Path] = []
        self.ai = "greedy"

    def imitation_settings(self, board_for_an_ai: str) -> Settings:
        if self.source.value is Source.AI:
            flags = {"teacher": self.ai, "dagger_rounds": 1, "board": board_for_an_ai}
            settings = replace(with_preset(flags), teacher_games=_AI_GAMES)
        else:
            settings = preset("default")
        model = "cnn" if self.learner.value is Learner.CNN else "rf"
        settings = replace(settings, model=model, games=GAMES_TO_JUDGE)
        return _with_knobs(settings, self.imitator_knobs)

    def dqn_config(self) -> Config:
        config = Config(board=self.board, minutes=self.minutes.value)
        return _with_knobs(config, self.dqn_knobs)


def _with_knobs[Target](settings: Target, knobs: Sequence[Knob[Target, Any]]) -> Target:
    """One that was left at its first entry changes nothing, so the preset's value stands."""
    for knob in knobs:
        if knob.is_changed:
            settings = knob.apply(settings, knob.value)
    return settings
