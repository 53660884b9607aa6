"""Files as each format version wrote them. They are never edited: every release must open them."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from app.services.settings.options import BOARD, SOUND, SPEED
from data.classes.classroom import Classroom
from data.classes.gathering import Gathering
from data.games import Identity
from data.invitations import Invitation
from data.reading import read_games
from models.arena import play
from models.catalog import find_player
from snake_engine.boards import Boards
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Rules
from tests.driver import Preferences
from tests.helpers import contents
from training.dqn import checkpoint
from training.dqn.__main__ import main as dqn
from training.dqn.run_folder import RunFolder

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
    person = preferences.people.present
    assert [preferences.options[each] for each in (SPEED, BOARD, SOUND)] == ["Fast", "20x20", False]
    assert (person.name, person.best_scores) == ("Zoë", {"20x20": 17})
    assert (person.clones, person.beaten) == (["Zoë-clone-1"], ["sleepy"])
    preferences.scores.note_score(person.player_id, "20x20", "Fast", 5)
    assert Preferences().people.present.best_scores == {"20x20": 17, "20x20 Fast": 5}
    [destination] = preferences.consents.destinations().values()
    assert preferences.consents.consenting(destination) == {person.player_id: "Zoë"}


@pytest.mark.parametrize(
    ("name", "steps"), [("twin", [46, 49, 56, 42, 84]), ("cnn", [238, 216, 331, 149, 692])]
)
def test_a_clone_of_the_second_release_plays_the_same_games(name, steps):
    player = find_player(str(FIRST.with_name("2") / f"{name}.onnx"))
    assert play(player, Rules(8, 8), np.arange(5)).final["steps"].tolist() == steps
    assert player.card.score_was_fitted == (name == "twin")


def test_a_model_plays_the_same_games():
    scores = play(find_player(str(FIRST / "tree.onnx")), Rules(8, 8), np.arange(5))
    assert scores.final["score"].tolist() == [29, 24, 19, 20, 25]


@pytest.mark.parametrize(
    ("name", "small", "classic"),
    [
        ("dqn", [396, 400, 414], [4941, 4310]),
        ("dqn-board", [596, 536, 563], [7630, 7584]),
        ("dqn-sprint", [468, 486, 518], [3185, 8422]),
        ("cnn", [426, 406, 431], [4771, 5427]),
        ("rf", [492, 398, 418], [5844, 4039]),
    ],
)
def test_a_shipped_model_plays_the_same_games(name, small, classic):
    for rules, steps in (Rules(8, 8), small), (Rules(), classic):
        final = play(find_player(name), rules, np.arange(len(steps))).final
        assert final["steps"].tolist() == steps


def test_every_observation_that_a_model_may_name_keeps_its_values():
    """Each key is "rules/moves/name". The actions lead from seed 1 to the board."""
    pinned = set()
    for path in FIRST.parent.glob("*/observations.npz"):
        for key, values in np.load(path).items():
            position, name = key.rsplit("/", 1)
            if name == "actions":
                boards = Boards.start(Rules.parse(*position.split("/")[0].split(" ", 1)), [1])
                for action in values:
                    boards.step([action])
            else:
                pinned.add(name)
                seen = OBSERVATIONS[name](boards)[0]
                np.testing.assert_allclose(seen, values, atol=1e-6, err_msg=key)
    assert pinned == set(OBSERVATIONS)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_dqn_run_resumes_and_its_boards_keep_their_meaning(home, version):
    folder = RunFolder(shutil.copytree(FIRST.with_name(version) / "run", home / "runs" / "kept"))
    before, arrays = checkpoint.read(folder.checkpoint)
    assert np.all(arrays["state/0/length"] == 3 + arrays["state/0/score"])
    assert arrays["state/0/steps"].any() and arrays["state/0/head_x"].max() < 6
    dqn(["--resume", "--steps=408"])
    after = checkpoint.read(folder.checkpoint)[0]
    assert (before.steps, after.steps) == (400, 408)
    assert after.metrics[:-1] == before.metrics == [before.best]


def test_a_class_and_its_invitation(home):
    second = FIRST.with_name("2")
    classroom = Classroom.load(shutil.copytree(second / "class", home / "classes" / "kept"))
    games = contents(classroom.games().games)
    pupils = Gathering(classroom).register.pupils()
    assert [(each.name, each.games) for each in pupils] == [("Ada", 1), ("Bo P", 2), ("Cy", 1)]
    assert contents(classroom.games().games) == games and [*classroom.pupils()] == ["Ada", "Bo P"]
    assert (classroom.guesses, Invitation.read(second / "7B.copyhead")) == (
        [True],
        classroom.invitation,
    )
