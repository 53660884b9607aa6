"""Champions, which begin as an imitator, and DQNs that begin as another."""

import shutil
from dataclasses import replace

import numpy as np
import onnx
import pytest

from models.arena import play
from models.catalog import SHIPPED, find_player, saved_models
from models.model_file import Teacher, load_model, save_model
from plumbing.errors import InputError
from plumbing.home import runs_folder
from snake_engine.rules import Rules
from tests.helpers import greedy_games
from training.dqn import checkpoint
from training.dqn.__main__ import main
from training.dqn.run_folder import RunFolder
from training.imitation.likeness import Tally

SMALL = ["--board=6x6", "--boards=64", "--batch-size=64", "--check-games=16", "--practice-share=0"]
SMALL += ["--replay-size=5000", "--warm-up=0", "--points=1", "--hidden", "64", "32"]
NICKNAMES = {"a tag": "Ada"}


class Leftie:
    """Turns left one time in four and never right, whatever is in the way."""

    def act(self, boards):
        return boards.directions(np.where(boards.dice() < 0.25, 0, 1))


@pytest.fixture(autouse=True)
def short_watch(monkeypatch):
    monkeypatch.setattr("training.dqn.champion._MOVES", 40)
    monkeypatch.setattr("training.dqn.champion._UPDATES", 200)


def changed_copy(source, path, **card_fields):
    graph, card = load_model(source)
    save_model(path, onnx.load_model_from_string(graph), replace(card, **card_fields))
    return path


@pytest.fixture
def twin(tmp_path):
    """The shipped forest, dressed as a person's."""
    taught = {"teacher": Teacher.PEOPLE, "taught_by": "9 games by Ada", "nicknames": NICKNAMES}
    return changed_copy(SHIPPED["rf"], tmp_path / "ada-twin.onnx", board="6x6", **taught)


def train(name, *flags, steps=64):
    main([*SMALL, f"--run={name}", f"--steps={steps}", *flags])
    return find_player(name)


def score_and_habits(player):
    tally = Tally()
    return play(player, Rules(6, 6), np.arange(300), on_game=tally.add).mean_score, tally.habits


def outputs(player):
    [game] = greedy_games(1, "6x6")
    return player.outputs(game.boards(np.arange(len(game))))


def weights(run, part):
    arrays = checkpoint.read(RunFolder(runs_folder() / run).checkpoint)[1]
    return np.hstack([arrays[name].ravel() for name in sorted(arrays) if name.startswith(part)])


LEFTIE = f"--like={__name__}:Leftie"


def test_a_champion_begins_as_its_imitator():
    score, habits = score_and_habits(train("new", LEFTIE, "--learning-rate=0"))
    assert score < 1 and habits["left"] > 0.95
    assert habits["turns"] == pytest.approx(0.25, abs=0.05)


def test_likeness_trades_habits_for_score():
    """The runs share one cached graph, so each must put its own greed into it."""
    quick = LEFTIE, "--closer-reward=0.3", "--discount=0.9", "--n-step=2"
    bound, mixed, free = (
        train(f"run-{number}", *quick, f"--likeness={likeness}", steps=steps)
        for number, (likeness, steps) in enumerate([(1, 5000), (0.5, 30_000), (0, 5000)])
    )
    score, habits = score_and_habits(bound)
    assert score < 1 and habits["left"] > 0.95 and score_and_habits(mixed)[0] > 2
    assert outputs(bound).max(axis=1).mean() < 0.8 < 0.9 < outputs(free).max(axis=1).mean()


def test_a_champion_says_who_taught_it_and_needs_no_other_file(twin, tmp_path):
    main([*SMALL[1:], f"--like={twin}", "--steps=64"])
    before = outputs(find_player("champion-1"))
    moved = shutil.move(saved_models()["champion-1"], tmp_path / "moved.onnx")
    twin.unlink()
    shutil.rmtree(runs_folder())
    card = (champion := find_player(str(moved))).card
    assert np.array_equal(outputs(champion), before) and np.allclose(before.sum(axis=1), 1)
    assert (card.kind, card.board, card.assisted) == ("champion", "6x6", False)
    assert (card.teacher, card.nicknames) == (Teacher.PEOPLE_AND_REWARDS, NICKNAMES)
    assert card.taught_by == "9 games by Ada, then rewards in 64 moves of its own"
    assert b"ada-twin" not in moved.read_bytes()


def test_people_get_no_credit_for_a_scripted_players_champion():
    card = train("new", "--like=greedy").card
    assert card.teacher is Teacher.OTHER and "scripted greedy" in card.taught_by


def test_a_champion_resumes_without_its_imitator_and_keeps_its_odds(twin):
    train("mine", f"--like={twin}", steps=640)
    odds, values = weights("mine", "network/odds"), weights("mine", "network/body")
    twin.unlink()
    main(["--resume", "--steps=1280"])
    assert np.array_equal(weights("mine", "network/odds"), odds)
    assert not np.array_equal(weights("mine", "network/body"), values)
    assert find_player("mine").card.nicknames == NICKNAMES
    with pytest.raises(InputError, match="--likeness cannot change"):
        main(["--resume", "--steps=2000", "--likeness=0.1"])


@pytest.mark.parametrize("start", ["its run", "its file"])
def test_a_champion_can_be_trained_further(twin, start):
    first = train("first", f"--like={twin}", steps=3000)
    source = "first" if start == "its run" else saved_models()["first"]
    flags = "--run=second", "--steps=64", "--learning-rate=0", "--check-games=1"
    main([f"--start-from={source}", *flags])
    second = find_player("second")
    assert np.allclose(outputs(second), outputs(first), atol=1e-5)
    assert (second.card.teacher, second.card.nicknames) == (Teacher.PEOPLE_AND_REWARDS, NICKNAMES)


def test_the_shipped_dqn_stays_strong_when_it_is_fine_tuned():
    flags = "--board=8x8", "--practice-share=0", "--boards=256", "--replay-size=30000"
    main(["--start-from=dqn", *flags, "--steps=5000", "--points=1", "--check-games=32"])
    tuned = find_player("dqn-1")
    assert tuned.card.provenance["win_rate"] > 0.8 and tuned.card.teacher is Teacher.REWARDS
    assert not np.allclose(outputs(tuned), outputs(find_player("dqn")))


def test_a_model_file_cannot_make_its_authors_code_run(tmp_path):
    settings = load_model(SHIPPED["dqn"])[1].provenance["settings"] | {"reward": "absent:code"}
    model = changed_copy(SHIPPED["dqn"], tmp_path / "a.onnx", provenance={"settings": settings})
    with pytest.raises(InputError, match="uses code of its own: add --reward absent:code"):
        main([f"--start-from={model}"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--like nobody", "no player or model file 'nobody'"),
        ("--like=", "no player or model file ''"),
        ("--like greedy --likeness 2", "--likeness must be at most 1"),
        ("--likeness 0.5", "--likeness needs --like"),
        ("--like greedy --preset plain", "without --preset and --start-from"),
        ("--like greedy --start-from dqn", "without --preset and --start-from"),
        ("--like greedy --observation board", "a champion is an mlp that sees"),
        ("--like cycle --board 7x7 --boards 8", "7x7"),
        ("--start-from greedy", "'greedy' is neither"),
        ("--start-from rf", "rf.onnx is no DQN. To practise from an imitator, give --like"),
        ("--start-from dqn --likeness 0.5", "a champion is an mlp"),
        ("--start-from dqn --hidden 9", "needs that DQN's observation, network"),
        ("--start-from dqn --observation board", "needs that DQN's observation, network"),
    ],
)
def test_bad_flags_are_refused_in_one_line(flags, message):
    with pytest.raises(InputError, match=message) as refusal:
        main([*flags.split(), "--steps=64"])
    assert "\n" not in str(refusal.value) and saved_models() == {}
