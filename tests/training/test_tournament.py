import json

import numpy as np
import pytest

from data.formats.step_table import write_table
from data.games import Game, Identity
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from snake_engine.rules import Rules
from tests.helpers import RIGHT, as_if_played, greedy_games
from training.tournament.__main__ import main


def test_everyone_gets_a_clone_and_a_distinct_place(tmp_path):
    never_turned = Identity(player="greedy", player_id="p3", source="human")
    games = as_if_played(5, "8x8") + as_if_played(3, "8x8", player_id="p2") + greedy_games(2)
    games.append(Game.from_actions(never_turned, Rules(8, 8), 0, np.full(4, RIGHT)))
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
    again = play(find_player(ada["model"]), Rules(8, 8), game_seeds(Purpose.REPORT, 0, 30))
    assert again.final["score"].tolist() == ada["scores"] and len([*clones.iterdir()]) == 3
