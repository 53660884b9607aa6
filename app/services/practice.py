"""The third step of "Clone me": a DQN starts as a person's twin, and becomes their champion."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from app.services.jobs import Reporter
from app.services.own_clones import CHAMPION
from app.services.selectors import Entry, Selector, numbers
from app.services.settings.person import Person
from app.services.training import DqnUpdate, for_the_window, train_live
from models.arena import Purpose, game_seeds, play
from models.learned import LearnedPlayer
from models.model_file import cards_of, load_model
from plumbing.home import practice_folder
from snake_engine.rules import Rules
from training.dqn.progress import Outcome
from training.dqn.run_folder import RunFolder
from training.imitation.likeness import Habits, Tally
from training.needs import require_torch

_GAMES_FOR_HABITS = 48


class PracticePlan:
    """What has been chosen."""

    def __init__(self) -> None:
        self.likeness = Selector(
            "Aim",
            [
                Entry(0.5, "Win my way", "It learns to win, and keeps your habits"),
                Entry(0.25, "Mostly win", "Fewer of your habits last"),
                Entry(0.0, "Win at any cost", "It drops any habit that does not pay"),
                Entry(1.0, "Just like me", "It stays your twin, crashes and all"),
                Entry(0.75, "Mostly like me", "It wins less often"),
            ],
        )
        self.minutes = Selector("Minutes", numbers((1, 3, 10), "A larger board needs longer"))


@dataclass(frozen=True)
class Champion:
    """What its file says of it."""

    model: Path
    board: str
    mean_score: float
    win_rate: float

    @classmethod
    def of(cls, player_id: str) -> Self | None:
        for path, card in cards_of(CHAMPION.made_for(player_id)):
            return cls(path, card.board, card.mean_score or 0, card.provenance["win_rate"])
        return None


def practise(
    reporter: Reporter[DqnUpdate], person: Person, twin: Path, likeness: float, minutes: float
) -> Outcome:
    """Only the champion is kept. A run would outlast its person, and bear their nickname."""
    require_torch("practice")
    import onnx

    from training.dqn.origin import defaults_like
    from training.dqn.run import Run, prepare

    path = practice_folder(person.player_id)
    config = defaults_like(str(twin)).changed(likeness=likeness, minutes=minutes)
    config = for_the_window(config).changed(keep_ages=False, out=path / "champion.onnx")
    with RunFolder(path).held() as folder:
        outcome = train_live(Run(config, folder, prepare(config)), reporter)
        graph, card = load_model(outcome.model)
    kept = CHAMPION.keep(onnx.load_from_string(graph), card, person.player_id, person.name)
    shutil.rmtree(path, ignore_errors=True)
    return replace(outcome, model=kept.path)


def habits_of(player: LearnedPlayer) -> Habits:
    """They are counted early in a game, so the games are cut short."""
    rules, tally = Rules.parse(player.card.board), Tally()
    rules = replace(rules, max_steps=10 * (rules.width + rules.height))
    play(player, rules, game_seeds(Purpose.REPORT, 0, _GAMES_FOR_HABITS), on_game=tally.add)
    return tally.habits
