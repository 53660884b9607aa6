"""Games in mazes are stored and shared whole."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from data.__main__ import main as data
from data.formats.game_rows import from_row, to_row
from data.formats.raw_games import Damage
from data.formats.step_table import write_table
from data.invitations import Invitation
from data.mazes import keep_maze, save_maze, saved_mazes, title_of
from data.reading import read_games
from data.recorder import Recorder
from data.sharing.checking import check
from data.sharing.destination import Destination
from data.sharing.uploader import Uploader
from data.summaries import read_history
from plumbing.errors import InputError
from snake_engine.boards import rules_of_game
from snake_engine.mazes.choosing import with_maze
from snake_engine.rules import Rules
from tests.fake_google import SCRIPT_LINK
from tests.fake_sheet import COLLECTOR
from tests.helpers import as_if_played, contents, greedy_games, maze

SMALL = maze("##....", "##....", *["......"] * 4)
OTHER = maze("....##", "....##", *["......"] * 4)


def test_each_game_in_random_mazes_keeps_its_own_in_a_table_and_in_a_row(tmp_path):
    games = as_if_played(3, "10x10:random-20")
    assert len({game.rules.board for game in games}) == 3
    write_table(tmp_path / "games.csv", games)
    assert contents(read_games([tmp_path]).games) == contents(games)
    assert contents(from_row([*map(str, to_row(game))]) for game in games) == contents(games)


def test_a_row_cannot_be_moved_to_another_maze():
    row = [*map(str, to_row(as_if_played(1, SMALL.board)[0]))]
    for board, cause in (OTHER.board, "was edited"), ("6x6:random-9", "which of the random"):
        with pytest.raises(Damage, match=cause):
            from_row([cell.replace(SMALL.board, board) for cell in row])


def test_a_game_that_goes_through_a_wall_is_damaged(tmp_path):
    games = [replace(game, rules=SMALL) for game in greedy_games(1, "6x6")]
    write_table(tmp_path / "games.csv", games)
    assert "is in a wall" in read_games([tmp_path]).damaged[0]


def test_the_largest_maze_is_summarised_from_its_files_ends():
    rules = rules_of_game(Rules(64, 64, maze="random-30"), 1)
    [game] = as_if_played(1, rules.board)
    Recorder().record(game)
    [summary] = read_history("p1").games
    assert summary.rules == rules and isinstance(summary.source, Path)


def test_a_maze_waits_for_a_new_collector_and_holds_up_no_classic_game(google):
    google.collector = (Path(__file__).parents[1] / "stored/1/collector.gs").read_text("utf-8")
    [in_maze], [classic] = as_if_played(1, SMALL.board), as_if_played(1)
    Recorder().record(in_maze), Recorder().record(classic)
    uploader = Uploader(destination := Destination.parse(SCRIPT_LINK), lambda: {"p1": "Ada"})
    uploader.send_all()
    tally = uploader.tallies["p1"]
    assert (tally.sent, tally.waiting, tally.postponed, tally.held_back) == (1, 1, 1, ())
    assert "deploy a new version" in check(destination)[-1]
    google.collector = COLLECTOR
    uploader.send_all()
    assert (uploader.tallies["p1"].sent, uploader.tallies["p1"].waiting) == (2, 0)
    assert [row[4] for row in google.rows[1:]] == ["6x6", SMALL.board]
    assert len(check(destination)) == 1


def test_summary_and_export_keep_mazes_apart(tmp_path, capsys):
    save_maze(SMALL, "Nook")
    games = as_if_played(2, SMALL.board) + as_if_played(1, OTHER.board) + as_if_played(1)
    write_table(table := tmp_path / "games.csv", games)
    data(["summary", str(table), f"--json={tmp_path / 'a.json'}"])
    assert "Nook" in capsys.readouterr().out
    rows = json.loads((tmp_path / "a.json").read_text())["players"]
    assert {row["board"]: row["games"] for row in rows} == {
        SMALL.board: 2,
        OTHER.board: 1,
        "6x6": 1,
    }
    data(["export", str(table), "--maze=Nook", f"--out={tmp_path / 'nook.npz'}", "--min-score=0"])
    assert len(np.load(tmp_path / "nook.npz")["game_ids"]) == 2


def test_a_saved_maze_takes_no_other_name_and_replaces_no_other_maze():
    assert [keep_maze(SMALL, "../x"), keep_maze(SMALL, "Again")] == ["Maze 1", "Maze 1"]
    assert keep_maze(OTHER, "pillars") == "pillars 2"
    for name in "maze 1", "Spiral", "random", "16x16", "a/b", "CON":
        with pytest.raises(InputError):
            save_maze(OTHER, name)
    assert saved_mazes() == {"Maze 1": SMALL.board, "pillars 2": OTHER.board}
    save_maze(SMALL, "Nook", replacing="Maze 1")
    assert [*saved_mazes()] == ["Nook", "pillars 2"]
    assert title_of(with_maze("spiral").board) == "Spiral"


def test_only_an_invitation_to_a_maze_needs_a_newer_copyhead(tmp_path):
    for board, version in ("6x6", 1), (SMALL.board, 2):
        (invitation := Invitation("7B", "", board, "Slow")).save(path := tmp_path / "7B.copyhead")
        assert json.loads(path.read_text())["format_version"] == version
        assert Invitation.read(path) == invitation
