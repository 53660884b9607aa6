import json

import numpy as np
import pytest

from data.formats.step_table import write_table
from data.games import Game, Identity
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from snake_engine.rules import Rules
from tests.helpers import UP, as_if_played, greedy_games
from training.tournament.__main__ import main


def test_everyone_who_played_gets_a_clone_and_a_distinct_place(tmp_path):
    games = as_if_played(5, "8x8") + as_if_played(3, "8x8", player_id="p2") + greedy_games(2)
    games += as_if_played(1, "8x8", "greedy", "p3")
    write_table(tmp_path / "class.csv", games)
    figures, clones = tmp_path / "figures.json", tmp_path / "clones"
    main([f"--data={tmp_path / 'class.csv'}", "--games=30", f"--json={figures}", f"--out={clones}"])
    standings = {each["name"]: each for each in json.loads(figures.read_text())["standings"]}
    guests = {"dqn", "greedy (guest)", "the class's model"}
    assert set(standings) == {"Ada (p1)", "Ada (p2)", "greedy"} | guests
    means = [each["mean_score"] for each in standings.values()]
    assert means == sorted(means, reverse=True)
    assert [name for name, each in standings.items() if each["few_games"]] == ["greedy"]
    ada = standings["Ada (p1)"]
    assert ada["own_mean_score"] == pytest.approx(np.mean([game.score for game in games[:5]]))
    assert 0.95 < ada["moves_learned"] / sum(len(game) - 5 for game in games[:5]) <= 1
    again = play(find_player(ada["model"]), Rules(8, 8), game_seeds(Purpose.REPORT, 0, 30))
    assert again.final["score"].tolist() == ada["scores"] and len([*clones.iterdir()]) == 3


def one_move_pupils(count):
    people = (Identity(player=f"Idle {n}", player_id=f"i{n}", source="human") for n in range(count))
    return [Game.from_actions(each, Rules(8, 8), 0, np.array([UP])) for each in people]


@pytest.mark.parametrize("played", [0, 3])
def test_pupils_who_hardly_played_come_last_and_are_told_why(tmp_path, capsys, played):
    games = one_move_pupils(2) + (as_if_played(played, "8x8", "Zoë") if played else [])
    write_table(tmp_path / "class.csv", games)
    main([f"--data={tmp_path / 'class.csv'}", "--games=10", f"--json={tmp_path / 'out.json'}"])
    figures = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    assert [each["name"] for each in figures["without_clone"]] == ["Idle 0", "Idle 1"]
    assert sum(not each["guest"] for each in figures["standings"]) == bool(played)
    *_, first, second, _, why = capsys.readouterr().out.splitlines()
    assert "no clone yet" in first and "Idle 1" in second
    assert why == "Idle 1 must play more: no game is longer than the 5 moves that are trimmed."
