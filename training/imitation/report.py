"""Says how like its teachers a clone plays, how well, and how well it predicts them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from tabulate import tabulate

from data.games import other_boards
from data.mazes import title_of
from models.arena import Purpose, Scorecard, game_seeds, margin_of_mean, play
from models.player import Player
from models.scripted import Greedy
from plumbing.words import count
from snake_engine.rules import Rules
from training.imitation.bc import Trained
from training.imitation.demonstrations import Demonstrations
from training.imitation.figures import Coached, Figures, HabitsOfEach, KeptFigures
from training.imitation.likeness import EARLY_SCORE, HABITS, Habits, Tally
from training.imitation.prediction import Prediction
from training.imitation.settings import Settings
from training.tables import score_table

FITTED = "Its score and its share of crashes into a wall were fitted to its teachers'."
_GREEDY_GAMES = 100


class Record(NamedTuple):
    """How one player's games went."""

    scores: Scorecard
    habits: Habits


def record_of(player: Player, rules: Rules, seed: int, games: int) -> Record:
    tally = Tally()
    scores = play(player, rules, game_seeds(Purpose.REPORT, seed, games), on_game=tally.add)
    return Record(replace(scores, name=f"{player.name} on {title_of(rules.board)}"), tally.habits)


@lru_cache
def _greedys_record(rules: Rules, seed: int) -> Record:
    return record_of(Greedy(), rules, seed, _GREEDY_GAMES)


@dataclass(frozen=True)
class Report:
    settings: Settings
    demonstrations: Demonstrations
    trained: Trained
    clone: Record
    uncoached: Report | None = None
    """If it learned from rescues, the same run without them."""

    @property
    def coached(self) -> Coached | None:
        if not self.uncoached:
            return None
        rescues, without = self.demonstrations.rescues, self.uncoached.clone.scores
        gains = self.clone.scores.final["score"] - without.final["score"]
        return Coached(
            rescues=len(rescues),
            moves=sum(len(rescue) - rescue.takeover for rescue in rescues),
            without=replace(without, name="without rescues").summary(),
            gain=float(gains.mean()),
            margin=margin_of_mean(gains) or 0,
        )

    @cached_property
    def teachers(self) -> Record:
        games = self.demonstrations.own_games
        first, *others = {game.rules.board for game in games}
        place = f"in {1 + len(others):,} mazes" if others else f"on {title_of(first)}"
        title = f"its teachers {place}"
        return Record(Scorecard.of_games(title, games), Tally(games).habits)

    @property
    def greedy(self) -> Record:
        """It outscores most people with no learning, so a score alone shows no imitation."""
        return _greedys_record(self.demonstrations.rules, self.settings.seed)

    def named(self, name: str) -> Self:
        """With the name that the model was saved under."""
        card = self.trained.clone.card
        title = f"{name} (assisted)" if card.assisted else name
        scores = replace(self.clone.scores, name=f"{title} on {title_of(card.board)}")
        return replace(self, clone=self.clone._replace(scores=scores))

    @property
    def records(self) -> dict[str, Record]:
        return {"clone": self.clone, "teachers": self.teachers, "greedy": self.greedy}

    @cached_property
    def prediction(self) -> Prediction:
        return Prediction.of(self.trained)

    def kept_figures(self) -> KeptFigures:
        demonstrations, clone = self.demonstrations, self.trained.clone
        return KeptFigures(
            **vars(self.prediction.figures),
            games_read=len(demonstrations.reading.games),
            games_kept=len(demonstrations.games),
            games_dropped=demonstrations.cleaned.dropped,
            pairs=demonstrations.cleaned.pairs,
            pairs_learned=len(self.trained.examples),
            teachers_mean_score=self.teachers.scores.mean_score,
            temperature=clone.card.temperature,
            straight_weight=clone.straight_weight,
            crash_weight=clone.crash_weight,
            wall_weight=clone.wall_weight,
            habits=HabitsOfEach(self.clone.habits, self.teachers.habits, self.greedy.habits),
        )

    def figures(self, model: Path, picture: Path | None = None) -> Figures:
        card = self.trained.clone.card
        return Figures(
            **vars(self.kept_figures()),
            preset=self.settings.preset,
            damaged=self.demonstrations.reading.damaged,
            notes=self.demonstrations.reading.notes,
            taught_by=card.taught_by,
            assisted=card.assisted,
            score_was_fitted=card.score_was_fitted,
            board=card.board,
            other_boards=other_boards(self.demonstrations.games, self.demonstrations.rules),
            evaluation=self.clone.scores.summary(),
            teachers=self.teachers.scores.summary(),
            greedy=self.greedy.scores.summary(),
            coached=self.coached,
            model=model,
            report=picture,
        )

    def lines(self) -> Iterator[str]:
        records = self.records.values()
        rows = [
            [habit.title, *(habit.spell(record.habits[name]) for record in records)]
            for name, habit in HABITS.items()
        ]
        headers, sides = ["habit", *self.records], ["left", *["right"] * len(records)]
        yield f"\n{tabulate(rows, headers, colalign=sides, disable_numparse=True)}"
        yield f"Moves and turns are counted while the score is under {EARLY_SCORE}."
        yield f"\n{score_table([record.scores.summary() for record in records])}\n"
        if self.trained.clone.card.score_was_fitted:
            yield f"{FITTED}\n"
        if coached := self.coached:
            yield (
                f"Without the {count(coached.rescues, 'rescue')} ({coached.moves:,} moves) it "
                f"scores {coached.without.score_with_interval}. {coached.verdict}\n"
            )
        yield from self.prediction.lines()
