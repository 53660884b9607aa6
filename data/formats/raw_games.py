"""Builds a game from its rows, checking structure only: other programs' rules may differ."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Self

import numpy as np

from data.games import STEP, Game, Identity, in_chunks
from data.mazes import title_of
from snake_engine.bodies import Trail
from snake_engine.rules import DX, DY, Result, Rules

UNKNOWN = -1  # A result or a steerer that the table does not give.
ROW = np.dtype([("line", np.int32), ("number", np.int32), ("steerer", np.int8), ("step", STEP)])

_DX, _DY = np.array(DX), np.array(DY)


class Steerer(IntEnum):
    """Who made a move of a rescue."""

    AI = 0
    HUMAN = 1


class Damage(Exception):
    """What is wrong with a game, and at which of its rows if that is known."""

    def __init__(self, cause: str, row: int = 0) -> None:
        super().__init__(cause)
        self.row = row


@dataclass
class RawGame:
    """The rows found so far for one game."""

    game_id: str
    about: tuple[Identity, Rules] | None = None
    rows: np.ndarray = field(default_factory=lambda: np.empty(0, ROW))
    bodies: list[str] | Trail = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    """The file that each row came from."""
    damage: str = ""
    """The file, line and cause of the first fault."""
    saved_at: float = 0
    """When its file was. Of two copies, the later has its player's present nickname."""

    @classmethod
    def of_game(cls, game: Game, path: Path, line: int) -> Self:
        """A game that came whole, and may yet turn out to be in a step table too."""
        rows = np.empty(len(game), ROW)
        rows["line"], rows["number"], rows["step"] = line, np.arange(len(game)), game.steps
        rows["steerer"] = np.where(rows["number"] < game.takeover, Steerer.AI, Steerer.HUMAN)
        about = game.identity, game.rules
        return cls(game.identity.game_id, about, rows, game.bodies, [path] * len(game))

    def note_damage(self, path: Path, line: int, cause: object) -> None:
        self.damage = self.damage or f"{path}, line {line}: {cause}"

    def put_in_order(self) -> None:
        """Sort the rows by step, and drop those that merely repeat another."""
        if (np.diff(self.rows["number"]) > 0).all():
            return
        order = np.argsort(self.rows["number"], kind="stable")
        rows, bodies = self.rows[order], np.array([*self.bodies], object)[order]
        repeats = np.append(False, np.diff(rows["number"]) == 0)
        differs = np.append(
            False, (rows["step"][1:] != rows["step"][:-1]) | (bodies[1:] != bodies[:-1])
        )
        for at in np.flatnonzero(repeats & differs)[:1]:
            cause = (
                f"step {rows['number'][at]} comes twice and differs: two games may share this id"
            )
            self.note_damage(self.paths[order[at]], rows["line"][at], cause)
        self.rows, self.bodies = rows[~repeats], bodies[~repeats].tolist()
        self.paths = [self.paths[at] for at in order[~repeats].tolist()]

    def joined(self, other: RawGame) -> RawGame | None:
        """Both as one, if they could be copies or parts of one game."""
        if not (self.about and other.about) or self.damage or other.damage:
            return None
        # Spreadsheets rewrite dates, and nicknames such as 007, so a matching id is enough.
        (mine, my_rules), (theirs, their_rules) = self.about, other.about
        same_player = mine.player == theirs.player or "" != mine.player_id == theirs.player_id
        if not same_player or (mine.source, my_rules) != (theirs.source, their_rules):
            return None
        rows = np.concatenate([self.rows, other.rows])
        identity = theirs if theirs.play_mode and not mine.play_mode else mine
        later = theirs if other.saved_at > self.saved_at else mine
        both = RawGame(
            self.game_id,
            (replace(identity, player=later.player), my_rules),
            rows,
            [*self.bodies, *other.bodies],
            self.paths + other.paths,
            saved_at=max(self.saved_at, other.saved_at),
        )
        both.put_in_order()
        return None if both.damage else both

    def finish(self) -> Game | None:
        """The game, or None if it is damaged. The rows must be in order."""
        if self.about and not self.damage:
            try:
                game = Game(*self.about, self.rows["step"].copy(), self.bodies)
                game = _checked(game, self.rows["number"])
                return _with_takeover(game, self.rows["steerer"]) if game.is_rescue else game
            except Damage as damage:
                self.note_damage(self.paths[damage.row], self.rows["line"][damage.row], damage)
        return None


def _checked(game: Game, numbers: np.ndarray) -> Game:
    steps, rules, moves = game.steps, game.rules, np.arange(len(game))
    _require(numbers == moves, f"step {np.argmin(numbers == moves)} is missing")
    for what in "head", "food":
        off_board = (steps[f"{what}_x"] >= rules.width) | (steps[f"{what}_y"] >= rules.height)
        _require(~off_board, f"the {what} is off the board")
        if rules.maze:
            _require(
                ~rules.walls[steps[f"{what}_y"], steps[f"{what}_x"]], f"the {what} is in a wall"
            )
    # Other programs' snakes may start shorter or grow late, but not by much.
    first, last = (len(game.bodies[move]) + 1 for move in (0, len(game) - 1))
    if (too_high := steps["score"] > max(rules.top_score, last)).any():
        cause = f"the score is more than {title_of(rules.board)} has room for"
        raise Damage(cause, int(too_high.argmax()))
    _require(steps["score"][:1] <= first, "the score at the start is more than the snake's length")
    next_x, next_y = steps["head_x"] + _DX[steps["action"]], steps["head_y"] + _DY[steps["action"]]
    follows = (next_x[:-1] == steps["head_x"][1:]) & (next_y[:-1] == steps["head_y"][1:])
    _require(follows, "the action does not lead to the next step's head")
    if not isinstance(game.bodies, Trail):  # That comes from the engine.
        sound = np.concatenate([~game.boards(some).state["over"] for some in in_chunks(moves)])
        _require(
            sound, "the body leaves the floor, crosses itself or has a letter other than U D L R"
        )
    if UNKNOWN in steps["result"]:
        _infer_results(game)
    return game


def _with_takeover(rescue: Game, steerers: np.ndarray) -> Game:
    _require(steerers != UNKNOWN, "a rescue must say who steered each move")
    takeover = min(int((steerers == Steerer.AI).sum()), len(rescue) - 1)
    in_turn = (steerers == Steerer.AI) == (np.arange(len(rescue)) < takeover)
    _require(in_turn, "in a rescue the AI steers first, and then its person to the end")
    return replace(rescue, takeover=takeover)


def _require(holds: np.ndarray, cause: str) -> None:
    if not holds.all():
        raise Damage(cause, int(holds.argmin()))


def _infer_results(game: Game) -> None:
    """Fill in absent results: from the scores, and for the last move by making it."""
    last = game.boards(np.array([len(game) - 1]))
    last.step(game.steps["action"][-1:])
    ate = np.diff(game.steps["score"]) > 0
    inferred = np.append(np.where(ate, Result.FOOD, Result.MOVE), last.state["result"])
    np.copyto(game.steps["result"], inferred, where=game.steps["result"] == UNKNOWN)
