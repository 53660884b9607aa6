"""A tree's questions about `habits`, in words."""

import math
from typing import NamedTuple

from plumbing.words import count
from snake_engine.observations.habits import COLUMNS, TURN_COLUMNS
from snake_engine.rules import Direction

_GOING = "turning left", "going straight", "turning right"
_SIDE = "to the left", "ahead", "to the right"

# For each count, its question and the amount at which `squash` gave a half.
_COUNTS = {
    "cells cut off": ("Does {going} cut off over {n} cells?", 4),
    "clear cells": ("Over {n} free cells {side}?", 2),
    "cells to the wall": ("Over {n} cells to the wall {side}?", 3),
    "food's distance that way": ("Is the food {far} {side}?", 3),
    "moves since turning": ("Over {n} moves since it turned?", 4),
    "run before that turn": ("Over {n} moves between its last two turns?", 4),
    "hunger": ("Over {n} moves since it ate?", 8),
    "length": ("Is it over {n} cells long?", 16),
    "food's distance": ("Is the food over {n} moves away?", 6),
    "cells to the wall behind": ("Over {n} cells to the wall behind?", 3),
}
_FACTS = {
    "is fatal": "Would {going} crash?",
    "is a dead end": "Is {going} a dead end?",
    "is tighter": "Is {going} a tight squeeze?",
    "room given up": "Does {going} give up room?",
    "open sides": "Is the cell {side} in the open?",
    "one clear cell": "Just one free cell {side}?",
    "hits the wall": "Is the wall just {side}?",
    "body in the way": "Is its body close {side}?",
    "shortest way to food": "Is {going} a shortest way to the food?",
    "shortest way when hungry": "Hungry, with the shortest way {side}?",
    "eats": "Would {going} eat?",
    "nears the food": "Does {going} near the food?",
    "food in line": "Is the food in line {side}?",
    "food one cell off line": "Is the food almost in line {side}?",
    "just turned": "Did it just turn?",
    "turned a move ago": "Did it turn a move ago?",
    "just turned twice": "Did it just turn twice?",
    "just ate": "Did it just eat?",
    "ate a move ago": "Did it eat a move ago?",
}
# These are below 0 for a left turn, and above for a right one.
_SIDED = {
    "last turn": "Was its last turn to the {hand}?",
    "last turn, if just made": "Did it just turn {hand}?",
    "last turn, fading": "Did it turn {hand} not long ago?",
    "turn before": "Was the turn before last to the {hand}?",
    "turn before, fading": "A {hand} turn before last, not long ago?",
}


class Question(NamedTuple):
    text: str
    yes_is_high: bool = True
    """Whether a number above the threshold means yes."""


def question_for(column: int, threshold: float) -> Question:
    name, turn = COLUMNS[column], column % 3 if column < TURN_COLUMNS else 1
    words = {"going": _GOING[turn], "side": _SIDE[turn]}
    if name == "heading":
        return Question(f"Is it heading {Direction(column - COLUMNS.index(name)).name.lower()}?")
    if name in _SIDED:
        is_right = threshold >= 0
        return Question(_SIDED[name].format(hand="right" if is_right else "left"), is_right)
    if name in _FACTS:
        return Question(_FACTS[name].format(**words))
    text, half = _COUNTS[name]
    amount = math.floor(half * threshold / (1 - abs(threshold)) + 1e-4)
    if name == "food's distance that way":
        is_that_way, other_way = amount >= 0, _SIDE[2 - turn] if turn != 1 else "behind"
        cells, side = (amount, _SIDE[turn]) if is_that_way else (-amount - 1, other_way)
        far = f"over {count(cells, 'cell')}" if cells else "somewhere"
        return Question(text.format(far=far, side=side), is_that_way)
    asked = text.format(n=amount, **words)
    return Question(asked.replace("Over 0 ", "Any ").replace("over 0 ", "any "))
