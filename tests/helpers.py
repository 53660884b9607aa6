import dataclasses

import numpy as np
from hypothesis import strategies as st

from data.games import RESCUE, Game
from models.arena import play
from models.scripted import Greedy
from snake_engine.boards import Boards
from snake_engine.mazes.layout import code_of, cut_off, floor_of
from snake_engine.rules import Direction, Rules
from snake_engine.stepping import BOARD

UP, RIGHT, DOWN, LEFT = Direction
WAYS = {UP: (0, -1), RIGHT: (1, 0), DOWN: (0, 1), LEFT: (-1, 0)}

seeds = st.integers(0, 2**64 - 1)


def any_rules(sides=None):
    sides = st.integers(6, 11) if sides is None else sides
    empty = st.builds(
        Rules,
        width=sides,
        height=sides,
        start_length=st.integers(1, 4),
        tail_kills=st.booleans(),
        hunger=st.sampled_from([None, 0, 25]),
        max_steps=st.sampled_from([0, 0, 90]),
    )
    return st.builds(with_walls, empty, st.sampled_from([0, 0, 0.1, 0.3]), st.integers(0, 999))


def with_walls(rules, share, seed):
    """Single cells anywhere but in the snake's row. What they cut off becomes wall too."""
    walls = np.random.default_rng(seed).random((rules.height, rules.width)) < share
    walls[rules.height // 2] = False
    for x, y in cut_off(floor_of(walls), (0, rules.height // 2)):
        walls[y, x] = True
    return dataclasses.replace(rules, maze=code_of(walls))


def floor_cells(rules):
    """Straight from the code's bits, as the manual describes them."""
    bits = "".join(f"{int(digit, 16):04b}" for digit in rules.maze) or "0" * rules.cells
    cells = ((x, y) for y in range(rules.height) for x in range(rules.width))
    return {cell for cell, bit in zip(cells, bits, strict=False) if bit == "0"}


def maze(*rows):
    walls = np.array([[mark == "#" for mark in row] for row in rows])
    return Rules(len(rows[0]), len(rows), maze=code_of(walls))


def moved(cell, direction):
    return cell[0] + WAYS[direction][0], cell[1] + WAYS[direction][1]


def food_of(boards):
    return int(boards.state["food_x"][0]), int(boards.state["food_y"][0])


def position(head, body, heading, food, rules=None):
    state = np.zeros(1, BOARD)
    state["head_x"], state["head_y"] = head
    state["food_x"], state["food_y"] = food
    state["heading"] = heading
    return Boards.from_bodies(rules or Rules(6, 6), state, [body])


def greedy_games(count, board="8x8", **identity):
    """Scripted games. Tests label some as human only to exercise the filters."""
    games = []
    play(Greedy(), Rules.parse(board), np.arange(count), on_game=games.append)
    return [
        dataclasses.replace(game, identity=dataclasses.replace(game.identity, **identity))
        for game in games
    ]


def contents(games):
    """Games as plain values that compare equal, whatever their order."""
    return sorted(
        (dataclasses.astuple(game.identity), repr(game.rules), game.steps.tolist(), [*game.bodies])
        for game in games
    )


def as_if_played(count, board="6x6", player="Ada", player_id="p1"):
    """Scripted games, dressed as the recorder would keep a person's."""
    games = greedy_games(count, board, player=player, player_id=player_id, source="human")
    return [  # Played again under a person's rules, by which nobody starves.
        Game.from_actions(game.identity, game.rules, seed, game.steps["action"])
        for seed, game in enumerate(games)
    ]


def rescue_of(game, seed=0, takeover=20, moves=15):
    """Part of one of `as_if_played`'s games, dressed as a rescue."""
    identity = dataclasses.replace(
        game.identity, game_id=f"r{game.identity.game_id}", source=RESCUE, play_mode=RESCUE
    )
    actions = game.steps["action"][: takeover + moves]
    return dataclasses.replace(
        Game.from_actions(identity, game.rules, seed, actions), takeover=takeover
    )


class SilentReporter:
    """For a job's work that is called directly."""

    def say(self, line):
        pass

    def advance(self, share):
        pass
