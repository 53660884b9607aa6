"""Where a run begins, if not from nothing: an imitator, an earlier run, or a model file."""

from pathlib import Path

from models.catalog import model_file, named_player
from models.learned import LearnedPlayer
from models.model_file import Teacher, load_model
from models.player import Player
from plumbing.errors import InputError
from plumbing.settings_file import Stored
from snake_engine.observations import HINTS_AND_HABITS
from training.dqn.config import Config, Evaluation, Start
from training.dqn.migrations import upgrade_settings
from training.dqn.progress import Lineage
from training.dqn.run_folder import RunFolder

# Its pay for likeness and its greed are tuned to these. None of them pays for haste, which would
# pull against a person's habits.
FOR_A_CHAMPION = {
    **{"observation": HINTS_AND_HABITS.name, "likeness": 0.5, "hidden": (256, 192, 128)},
    **{"food_reward": 2.0, "crash_reward": -40.0, "starve_reward": -30.0, "move_reward": 0.12},
    **{"region_cost": 0.1, "hunger_cost": 0.3, "hole_cost": 3.0, "forfeit_moves": 120},
    **{"dawdle_cost": 0.0, "loss_growth": 0.0, "luck_power": 0.0, "hungry_scouts": 0.0},
}
# A minute is too short to learn the endgame of two odd sides too, unless it needs that one.
_FOR_AN_EVEN_BOARD = {"practice_boards": ("10x10", "8x8", "6x6"), "practice_share": 0.5}
_FOR_FINE_TUNING = {"warm_up": 0, "learning_rate": 2e-4}
# A DQN that is trained further keeps all of its settings but these.
_OF_ONE_RUN = {
    *Start().flat(),
    *Evaluation().flat(),
    *("seed", "json", "device", "precision", "overlap"),
}


def defaults_like(imitator: str) -> Config:
    """It practises on the board that the imitator was made for."""
    player = named_player(imitator)
    board = player.card.board if isinstance(player, LearnedPlayer) else Config().board
    config = Config().changed(like=imitator, board=board, **FOR_A_CHAMPION)
    return config if config.rules.cells % 2 else config.changed(**_FOR_AN_EVEN_BOARD)


def find_start(name: str) -> RunFolder | Path:
    """A run, or else a model file. A finished run has a model of the same name."""
    if found := RunFolder.named(name) or model_file(name):
        return found
    raise InputError(f"--start-from takes a run or a DQN's model, and {name!r} is neither")


def defaults_from(name: str) -> Config:
    """Its own settings, which its values depend on, but with smaller steps."""
    start = find_start(name)
    if isinstance(start, RunFolder):
        stored, source = start.read_config().flat(), start.path
    else:
        stored, source = _settings_in(start), start
    kept = {flag: value for flag, value in stored.items() if flag not in _OF_ONE_RUN}
    return Config().with_stored(kept | _FOR_FINE_TUNING | {"start_from": name}, source)


def _settings_in(model: Path) -> Stored:
    card = load_model(model)[1]
    stored = card.provenance.get("settings")
    if card.kind not in ("dqn", "champion") or not isinstance(stored, dict):
        raise InputError(f"{model.name} is no DQN. To practise from an imitator, give --like")
    return upgrade_settings(stored)


def lineage_of(player: Player) -> Lineage:
    """For a champion that begins as this imitator, or as this earlier champion."""
    if not isinstance(player, LearnedPlayer):
        return Lineage(Teacher.OTHER, f"the scripted {player.name} player", {})
    card = player.card
    by_people = card.teacher in (Teacher.PEOPLE, Teacher.PEOPLE_AND_REWARDS)
    teacher = Teacher.PEOPLE_AND_REWARDS if by_people else Teacher.OTHER
    return Lineage(teacher, card.taught_by, card.nicknames)
