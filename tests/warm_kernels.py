"""Imported by the process that pupils are forked from, so that each need not load the kernels."""

import numpy as np

from data.formats.game_rows import to_row
from data.games import HUMAN, Game, Identity
from snake_engine.rules import Rules

_game = Game.from_actions(Identity(source=HUMAN), Rules(), 0, np.array([0]))
to_row(_game)
_game.boards(np.array([0]))
