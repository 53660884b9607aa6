"""A standing in words, for the terminal and the window."""

from typing import Any

type Standing = dict[str, Any]  # A scorecard's JSON, and more: see `docs/formats.md`.


def spell_score(standing: Standing) -> str:
    mean, interval = standing["mean_score"], standing["interval_95"]
    return f"{mean:.1f}" + (f" ± {interval[1] - mean:.1f}" if interval else "")


def spell_own(standing: Standing) -> str:
    if standing.get("guest"):
        return "guest"
    own = standing["own_mean_score"]
    return "-" if own is None else f"{own:.1f}"


def spell_moves(standing: Standing) -> str:
    moves = standing["moves_learned"]
    return "" if moves is None else f"{moves:,}"
