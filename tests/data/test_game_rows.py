import csv
import dataclasses

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.formats import game_rows
from data.formats.game_rows import COLUMNS, from_row, to_row
from data.formats.raw_games import Damage
from data.formats.step_table import write_table
from data.games import HUMAN, Game, Identity
from data.reading import read_games
from models.arena import play
from models.catalog import find_player
from snake_engine.rules import Rules
from tests.helpers import DOWN, LEFT, RIGHT, UP, as_if_played, contents, greedy_games, seeds


def cells_of(game):
    return [str(cell) for cell in to_row(game)]


@given(
    st.integers(6, 64),
    st.integers(6, 12),
    seeds,
    st.sampled_from(["greedy", "random"]),
    st.integers(1, 400),
)
def test_a_row_gives_back_every_pair(width, height, seed, player, moves):
    games, rules = [], Rules(width, height)
    play(
        find_player(player),
        Rules(width, height, hunger=0, max_steps=moves),
        np.array([seed], np.uint64),
        on_game=games.append,
    )
    game = Game.from_actions(Identity(source=HUMAN), rules, seed, games[0].steps["action"])
    assert contents([from_row(cells_of(game))]) == contents([game])


def test_a_won_game_fits_and_needs_no_seed():
    games = []
    play(find_player("cycle"), Rules(), np.array([9]), on_game=games.append)
    game = dataclasses.replace(games[0], identity=Identity(source=HUMAN))
    assert game.ending == "win" and contents([from_row(cells_of(game))]) == contents([game])


def circling(moves, **identity):
    actions = np.resize([UP, LEFT, DOWN, RIGHT], moves)
    return Game.from_actions(Identity(source=HUMAN, **identity), Rules(), 1, actions)


def test_the_stated_limit_holds_and_a_longer_game_is_refused():
    most_food = 64 * 64 * len("63x63")
    assert len(to_row(circling(29_000))[-1]) + most_food <= 50_000
    with pytest.raises(Damage, match="too long"):
        to_row(circling(50_000))


def test_only_peoples_classic_games_become_rows():
    varied = Game.from_actions(Identity(source=HUMAN), Rules(start_length=1), 0, np.array([UP]))
    for game in *greedy_games(1), varied:
        with pytest.raises(Damage, match="not a person's game"):
            to_row(game)


@pytest.mark.parametrize(
    ("column", "edit", "cause"),
    [
        ("score", lambda _: "99", "its replay"),
        ("ending", lambda _: "unfinished", "its replay"),
        ("player", lambda _: "Mallory", "was edited"),
        ("board", lambda _: "7x7", "was edited"),
        ("record", lambda record: record[:-1], "was edited"),
        ("record", lambda record: "v2" + record[2:], "newer Copyhead"),
        ("record", lambda _: "", "no record"),
    ],
)
def test_an_edited_row_is_refused(column, edit, cause):
    cells = cells_of(as_if_played(1)[0])
    cells[COLUMNS.index(column)] = edit(cells[COLUMNS.index(column)])
    with pytest.raises(Damage, match=cause):
        from_row(cells)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        ("2x3R", "impossible"),
        ("9x9R", "impossible"),
        ("0x0L", "impossible"),
        ("0x0RRRR", "impossible"),
        ("4x3R3x3U", "impossible"),
        ("0x0R5x3R", "without being eaten"),
        ("4x3RR", "without being eaten"),
        ("RR", "not food and moves"),
    ],
)
def test_an_impossible_game_is_refused_even_with_a_right_checksum(forged, cause):
    checksum = game_rows._checksum(Identity(game_id="g1"), Rules(6, 6), forged)
    with pytest.raises(Damage, match=cause):
        from_row(
            ["g1", "", "", "", "6x6", "0", "1", "unfinished", f"v1.{checksum}.{forged}", "", ""]
        )


def test_a_download_is_read_like_a_step_table_and_merges_with_one(tmp_path):
    games = as_if_played(3, player="=1+1")
    rows = [cells_of(game) for game in games]
    rows[0][COLUMNS.index("steps")] = "1"
    with (tmp_path / "sheet.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows([COLUMNS, *rows, [], rows[1], ["Total"]])
    write_table(tmp_path / "own.csv", games[2:])
    reading = read_games([tmp_path])
    assert (contents(reading.games), reading.duplicates) == (contents(games[1:]), 2)
    [problem] = reading.damaged
    assert "sheet.csv, line 2" in problem
