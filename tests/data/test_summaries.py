import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from data.games import HUMAN, Game, Identity
from data.reading import read_games
from data.recorder import Recorder, path_of
from data.summaries import Summary, read_history
from plumbing.errors import InputError
from plumbing.home import games_folder
from snake_engine.rules import Rules
from tests.helpers import UP, as_if_played


@pytest.fixture
def games():
    short = [
        Game.from_actions(Identity(player_id="p1", source=HUMAN), Rules(), 0, np.array([UP] * n))
        for n in (1, 2, 3)
    ]
    games = [*as_if_played(3, "12x12", '=Zoë, "蛇"', "p1"), *short]
    for game in games:
        Recorder().record(game)
    return games


def facts(summaries):
    return {each.identity.game_id: replace(each, source=None) for each in summaries}


def test_the_ends_of_a_file_say_what_the_whole_does(games):
    history = read_history("p1")
    assert facts(history.games) == facts(map(Summary.of, games)) and not history.problems
    assert all(isinstance(each.source, Path) for each in history.games)


@pytest.mark.parametrize(
    "save",
    [
        lambda lines: [lines[0], *lines[:0:-1]],
        lambda lines: [*lines[:2], *lines[:1:-1]],
        lambda lines: [line.replace(b"\r\n", b"\n") for line in lines],
        lambda lines: [b"\xef\xbb\xbf", *lines, b",,,\r\n"],
    ],
    ids=["reversed", "partly reversed", "line feeds", "by Excel"],
)
def test_a_file_that_another_program_saved_gives_the_same(games, save):
    file = path_of(games[0].identity)
    file.write_bytes(b"".join(save(file.read_bytes().splitlines(keepends=True))))
    shutil.copy(file, file.with_name("a copy.csv"))
    history = read_history("p1")
    assert len(history.games) == len(games)
    assert facts(history.games) == facts(map(Summary.of, games))


def test_a_game_of_the_first_release_is_listed():
    stored = Path(__file__).parents[1] / "stored" / "1" / "steps.csv"
    games_folder("p1").mkdir(parents=True)
    shutil.copy(stored, games_folder("p1") / "20270102120000-gfixture1.csv")
    [summary] = read_history("p1").games
    assert isinstance(summary.source, Path)
    assert facts([summary]) == facts(map(Summary.of, read_games([stored]).games))


def test_damage_at_the_end_is_named_at_once_and_in_the_middle_on_loading(games):
    cut, holed = (path_of(game.identity) for game in games[:2])
    cut.write_bytes(cut.read_bytes()[:-25])
    lines = holed.read_bytes().splitlines(keepends=True)
    holed.write_bytes(b"".join(lines[:5] + lines[6:]))
    history = read_history("p1")
    assert len(history.problems) == 1 and history.problems[0].startswith(cut.name)
    with pytest.raises(InputError, match=holed.name):
        next(each for each in history.games if each.source == holed).load()
