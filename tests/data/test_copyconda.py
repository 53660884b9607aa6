import csv
import random

import numpy as np
import pytest

from data.__main__ import main as data
from data.reading import read_games
from models.arena import play
from models.scripted import Greedy
from snake_engine.rules import Direction, Rules
from training.imitation.__main__ import main as imitation

HEADER = "Player ID,Game ID,Move Number,Board State,Direction,Score,Snake Positions,Food Position"


@pytest.fixture
def games():
    games = []
    play(Greedy(), Rules(start_length=1, max_steps=90), np.arange(4), on_game=games.append)
    return games


@pytest.fixture
def sheet(games):
    """The games as CopyConda logs them: a row after each move. Two players share a clock time."""
    rows = []
    for number, game in enumerate(games):
        boards = game.boards(np.arange(len(game)))
        for move, state in list(enumerate(boards.state))[1:]:
            who = [f"secret-host-{number // 3}_104233", str(20250401141502 + number % 3), move]
            food = int(state["food_x"]), int(state["food_y"])
            seen = [Direction(state["heading"]).name, state["score"], boards.snake(move), food]
            rows.append([*who, str(np.zeros((16, 16), int)), *seen])
    return rows


def save(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([HEADER.split(","), *rows])
    return path


def pairs(games, kept=slice(None)):
    return sorted((game.steps[kept].tolist(), [*game.bodies][kept]) for game in games)


def rounded(rows):
    return [[row[0], "2.02504E+13", *row[2:]] for row in rows]


EDITS = {
    "as logged": lambda rows: rows,
    "ids rounded": rounded,
    "shuffled": lambda rows: random.Random(0).sample(rows, len(rows)),
    "rounded and sorted by move": lambda rows: sorted(rounded(rows), key=lambda row: row[2]),
    "a row repeated": lambda rows: rows[:20] + rows[19:],
    "pasted twice": lambda rows: [*rows, [], HEADER.split(","), *rounded(rows)],
}


@pytest.mark.parametrize("edit", EDITS)
def test_each_board_gets_the_move_made_on_it(games, sheet, tmp_path, edit):
    reading = read_games([save(tmp_path / "sheet.csv", EDITS[edit](sheet))])
    assert pairs(reading.games) == pairs(games, slice(1, -1))
    assert reading.damaged == reading.notes == []


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        (6, "__import__('os').system('x')", "Snake Positions is"),
        (6, "[(0, 0), (5, 5)]", "does not lead"),
        (4, "NORTH", "Direction is 'NORTH'"),
    ],
)
def test_a_damaged_row_costs_only_its_own_game(games, sheet, tmp_path, column, value, cause):
    sheet[10][column] = value
    reading = read_games([save(tmp_path / "sheet.csv", rounded(sheet))])
    assert pairs(reading.games) == pairs(games[1:], slice(1, -1))
    [problem] = reading.damaged
    assert cause in problem and ("line 162" in problem or "line 146" in problem)


def test_host_names_reach_no_export_summary_or_model(sheet, tmp_path, home, capsys):
    path = str(save(tmp_path / "sheet.csv", sheet))
    data(["export", path, f"--out={home / 'all.csv'}"])
    data(["summary", path, f"--json={home / 'summary.json'}"])
    imitation([f"--data={path}", "--games=2", "--min-score=0"])
    written = [file.read_bytes() for file in home.rglob("*") if file.is_file()]
    assert len(written) == 4 and not any(b"secret" in content for content in written)
    assert "secret" not in capsys.readouterr().out
    assert len({game.identity.player for game in read_games([home / "all.csv"]).games}) == 2


def test_a_game_that_one_download_cut_short_counts_once(games, sheet, tmp_path):
    save(tmp_path / "early.csv", sheet[:120])
    save(tmp_path / "late.csv", rounded(sheet))
    reading = read_games([tmp_path])
    assert (pairs(reading.games), reading.duplicates) == (pairs(games, slice(1, -1)), 2)
