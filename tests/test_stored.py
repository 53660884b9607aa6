"""Files as each format version wrote them. They are never edited: every release must open them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from app.preferences import Preferences
from data.games import Identity
from data.reading import read_games
from models.arena import play
from models.catalog import find_player
from snake_engine.rules import Rules
from tests.helpers import contents

FIRST = Path(__file__).parent / "stored" / "1"


@pytest.mark.parametrize("name", ["steps.csv", "sheet.csv"])
def test_a_game(name):
    [game] = read_games([FIRST / name]).games
    assert game.identity == Identity(
        game_id="gfixture1",
        player="=Zoë",
        player_id="p0123456789ab",
        source="human",
        played_at="2027-01-02T12:00:00+00:00",
    )
    assert (game.rules, len(game), game.score, game.bodies[29]) == (Rules(6, 6), 30, 7, "RUUUUULLL")
    assert contents([game]) == contents(read_games([FIRST / "steps.csv"]).games)


def test_settings(home):
    home.mkdir()
    shutil.copy(FIRST / "settings.json", home)
    preferences = Preferences()
    person = preferences.person
    assert [preferences[name] for name in ("speed", "board", "sound")] == ["Fast", "20x20", False]
    assert (person.name, preferences.best_score) == ("Zoë", 17)
    assert (person.clones, person.beaten) == (["Zoë-clone-1"], ["Sleepy"])
    assert preferences.consenting(preferences.destination.link) == {person.player_id: "Zoë"}


def test_a_model_plays_the_same_games():
    scores = play(find_player(str(FIRST / "tree.onnx")), Rules(8, 8), np.arange(5))
    assert scores.final["score"].tolist() == [29, 24, 19, 20, 25]
