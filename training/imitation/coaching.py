"""Coaching: DAgger with a person as the expert, who steps in where needed (Kelly et al., 2019).

    trouble  the clone plays until it crashes or starves, and the game is rewound
    rescue   its person steers from there for a few moves
    lesson   if they got out, those moves join the examples, and the clone is fitted again

The search for a way out only chooses the position and judges the rescue. Every label is a move
that the person made.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from data.games import AI, Game, Identity, rules_for
from models.arena import one_game
from models.hindsight import are_safe, crashed, find_mistake
from models.player import Player
from snake_engine.boards import Boards
from snake_engine.rules import Rules

RESCUE_MOVES = 15
TRIES = 100
_BEFORE_A_MISTAKE = 3
_BEFORE_STARVING = 40


@dataclass(frozen=True)
class Trouble:
    """A clone's game, and the position in it from which its person steers."""

    game: Game
    seed: int
    takeover: int
    """How many of the clone's moves lead to that position."""
    is_starving: bool = False

    @classmethod
    def of(cls, clone: Player, rules: Rules, seed: int) -> Self:
        game = one_game(clone, rules, seed)
        if game.ending == "starved":
            return cls(game, seed, max(0, len(game) - _BEFORE_STARVING), is_starving=True)
        mistake = find_mistake(game) if crashed(game) else None
        last_chance = mistake.move if mistake else len(game) - RESCUE_MOVES
        return cls(game, seed, max(0, last_chance - _BEFORE_A_MISTAKE))

    def from_move(self, move: int) -> Self:
        """For a person who steps in sooner. Later, there might be no way out."""
        return replace(self, takeover=move, is_starving=False) if move < self.takeover else self

    @property
    def lead_up(self) -> list[int]:
        return [*self.game.steps["action"][: self.takeover].tolist()]

    def position(self, source: str) -> Boards:
        """Under the rules for this kind of player."""
        boards = Boards.start(rules_for(source, self.game.rules), [self.seed])
        for action in self.lead_up:
            boards.step([action])
        return boards

    def has_ended(self, boards: Boards) -> np.ndarray:
        """Whether each attempt from the position is over. A starving snake must also eat."""
        moves = boards.state["steps"] - self.takeover
        has_eaten = boards.state["score"] > self.game.steps["score"][self.takeover]
        is_done = (moves >= RESCUE_MOVES) & (has_eaten | (not self.is_starving))
        return np.asarray(is_done | boards.state["over"])

    def rescue(self, identity: Identity, actions: list[int]) -> Game:
        """The record of the person's moves, after the clone's."""
        moves = np.array(self.lead_up + actions)
        game = Game.from_actions(identity, self.game.rules, self.seed, moves)
        return replace(game, takeover=self.takeover)

    def escapes(self, clone: Player) -> int:
        """Of TRIES from the position. A clone draws its moves, so one try may be luck."""
        boards, escapes = self.position(AI).select(np.zeros(TRIES, int)), 0
        boards.state["seed"] += np.arange(TRIES, dtype=np.uint64)
        while len(boards):
            boards.step(clone.act(boards))
            ended = self.has_ended(boards)
            escapes += int(are_safe(boards.select(ended)).sum())
            boards = boards.select(~ended)
        return escapes
