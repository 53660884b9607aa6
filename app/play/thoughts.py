"""Puts a model's outputs into words."""

from typing import NamedTuple

import numpy as np

from models.learned import LearnedPlayer
from snake_engine.boards import TURNS, Boards
from snake_engine.rules import Direction


class Thought(NamedTuple):
    direction: int
    move: str
    text: str
    strength: float
    """From 0 to 1, for a bar."""
    highest: bool


def thoughts_of(player: LearnedPlayer, boards: Boards) -> list[Thought]:
    """For each move on the first board."""
    outputs, by_turn = player.outputs(boards)[0], player.card.actions == "turns"
    ways = boards.directions(np.arange(len(TURNS))) if by_turn else Direction
    moves = TURNS if by_turn else [way.name.lower() for way in Direction]
    thoughts = []
    for at, (way, move, output) in enumerate(zip(ways, moves, outputs.tolist(), strict=True)):
        gap, highest = float(outputs.max()) - output, at == outputs.argmax()
        if _gives_probabilities(player):
            text, strength = f"{output:.0%}", max(0, min(1, output))
        else:
            text = "best" if highest else f"{gap:.{2 if gap < 1 else 1}f} worse"
            strength = 1 / (1 + gap)
        thoughts.append(Thought(int(way), move, text, strength, bool(highest)))
    return thoughts


def caption_for(player: LearnedPlayer) -> str:
    if player.card.kind == "champion":
        return "How likely it is to make each move, from its teacher's ways and its rewards."
    if _gives_probabilities(player):
        return "How likely it thinks its teacher is to make each move."
    if player.card.kind == "dqn":
        return "How much less reward it expects than after its best move."
    return "How far below the highest its output for each move is."


def _gives_probabilities(player: LearnedPlayer) -> bool:
    return player.card.kind not in ("dqn", "network")
