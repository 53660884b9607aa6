"""Brings the files of earlier runs up to date. Nothing else knows their formats."""

import numpy as np

from plumbing.settings_file import Stored

type Arrays = dict[str, np.ndarray]

# These were settings until format 3, and now always have these values.
RETIRED_SETTINGS: Stored = {
    "muon_boost": 5,
    "warm_up_boards": ["6x6", "10x10"],
    "warm_up_share": 0.6,
    "warm_up_scouts": 0.4,
    "warm_up_scout_moves": 8,
    "warm_up_move_reward": 0,
    "warm_up_discount": 0.97,
    "warm_up_n_step": 6,
    "warm_up_replay_size": 100_000,
    "warm_up_boost": 3,
}
# What runs did before each of these was a setting.
_ADDED_SETTINGS: Stored = {
    "target_network": True,
    "trace_decay": 1,
    "weight_decay": 0,
    "retry": 0,
    "detour_cost": 0,
    "hole_cost": 0,
    "parity_cost": 0,
    "seal_cost": 0,
    "luck_power": 0,
    "encore": 0,
    "openings": 0,
    "dawdle_cost": 0,
    "hungry_scouts": 0,
    "temperature": 0,
    "loss_growth": 0,
}
_PACKED_BOARD = np.dtype(
    [
        ("seed", "u8"),
        *((name, "i4") for name in ("head_x", "head_y", "food_x", "food_y")),
        *((name, "i4") for name in ("length", "score", "steps", "hunger")),
        *(("heading", "i1"), ("result", "i1"), ("over", "?")),
        *(("run", "u1"), ("last_turn", "i1"), ("run_before", "u1"), ("turn_before", "i1")),
    ],
    align=True,
)


def upgrade_settings(stored: Stored) -> Stored:
    if "reward" not in stored:
        stored = _settings_from_1(stored)
    stored = _ADDED_SETTINGS | stored
    return {name: value for name, value in stored.items() if name not in RETIRED_SETTINGS}


def _settings_from_1(stored: Stored) -> Stored:
    """Those runs lacked some settings, and paid only the costs that their observation showed."""
    stored = stored | {"precision": "float32", "warm_up_closer_reward": 0, "cost_fade": 0}
    if stored.get("observation") == "no_flood_fill":
        return stored | {"reward": "shaped", "tail_cost": 0, "region_cost": 0, "wait_cost": 0}
    return stored | {"reward": "shaped" if stored.get("observation") == "details" else "events"}


def upgrade_checkpoint(version: int, progress: Stored, arrays: Arrays) -> tuple[Stored, Arrays]:
    if version < 2:
        progress = _progress_from_1(progress)
    if version < 3:
        arrays = _arrays_from_2(arrays)
    return progress, arrays


def _progress_from_1(progress: Stored) -> Stored:
    """An evaluation was called a check."""

    def renamed(row: Stored) -> Stored:
        return {name.replace("check_", "eval_"): value for name, value in row.items()}

    best = renamed(progress["best"]) if progress["best"] else None
    return progress | {"metrics": [renamed(row) for row in progress["metrics"]], "best": best}


def _arrays_from_2(arrays: Arrays) -> Arrays:
    """Boards were kept as raw bytes, and now each field has an array."""
    upgraded: Arrays = {}
    for name, array in arrays.items():
        if name.startswith("state/"):
            boards = array.view(_PACKED_BOARD)
            upgraded |= {f"{name}/{field}": boards[field] for field in _PACKED_BOARD.names or ()}
        else:
            upgraded[name] = array
    return upgraded
