"""What a person's games on one board show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean

from data.summaries import Summary
from snake_engine.rules import Direction, Result, Rules

RECENT = 10
"""How many games a running mean is of."""
_FEWEST_CRASHES = 3
_WALLS = {
    Direction.UP: "top",
    Direction.RIGHT: "right",
    Direction.DOWN: "bottom",
    Direction.LEFT: "left",
}


class Progress:
    def __init__(self, newest_first: Sequence[Summary], board: str) -> None:
        self.rules = Rules.parse(board)
        games = [game for game in reversed(newest_first) if game.rules.board == board]
        self.top_ten = sorted(games, key=lambda game: -game.score)[:10]
        self.finished = [game for game in games if game.is_finished]
        """Oldest first. A game that was left, or that a clock ended, might have scored more."""
        self.scores = [game.score for game in self.finished]
        self.crashes = [game for game in games if game.crashed]
        self.crash_cells = Counter(game.head for game in self.crashes)

    @cached_property
    def running_means(self) -> list[float]:
        ends = range(1, len(self.scores) + 1)
        return [fmean(self.scores[max(0, end - RECENT) : end]) for end in ends]

    @cached_property
    def observations(self) -> list[str]:
        return [*self._about_crashes(), *self._about_scores()]

    def _about_crashes(self) -> Iterator[str]:
        if (crashes := len(self.crashes)) < _FEWEST_CRASHES:
            yield f"After {_FEWEST_CRASHES} crashes, you will read here how they happen."
            return
        walls = Counter(game.action for game in self.crashes if game.result == Result.WALL)
        if 2 * walls.total() >= crashes:
            (side, most), *others = walls.most_common()
            alone = all(most > hits for _, hits in others) and not self.rules.maze
            where = f", {most:,} of them the {_WALLS[Direction(side)]} one" if alone else ""
            yield f"You hit a wall in {walls.total():,} of {crashes:,} crashes{where}."
        else:
            yield f"You ran into yourself in {crashes - walls.total():,} of {crashes:,} crashes."
        straight = sum(game.action == game.heading for game in self.crashes)
        if 2 * straight >= crashes:
            yield f"Your last move was straight on in {straight:,} of the {crashes:,}."
        else:
            yield f"Your last move was a turn in {crashes - straight:,} of the {crashes:,}."

    def _about_scores(self) -> Iterator[str]:
        if (some := min(RECENT, len(self.scores) // 2)) >= 3:
            first, last = fmean(self.scores[:some]), fmean(self.scores[-some:])
            yield f"Your first {some} games averaged {first:.1f}. The last {some}: {last:.1f}."
