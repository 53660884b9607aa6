"""The flags of `python -m data`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from plumbing.command_line import Flags, flag

MIN_SCORE, TRIM = 5, 5  # The cleaning that training does unless it is told otherwise.


@dataclass(frozen=True, kw_only=True)
class _Sources(Flags):
    paths: tuple[Path, ...] = flag(
        (),
        "tables of games, or folders of them (default: the games you played)",
        positional=True,
        optional=True,
        metavar="PATH",
    )


@dataclass(frozen=True, kw_only=True)
class SummaryFlags(_Sources):
    """Show each player's games, scores and endings, and any games that are damaged."""

    json: Path | None = flag(None, "also write the figures to this file")


@dataclass(frozen=True, kw_only=True)
class ExportFlags(_Sources):
    """Write whole games as one step table (.csv), or the cleaned training set as arrays (.npz)."""

    out: Path | None = flag(None, "the file to write")
    player: tuple[str, ...] = flag((), "only these nicknames or player ids", metavar="NAME")
    min_score: int | None = flag(
        None, f"leave out games that scored less (default: 0, or {MIN_SCORE} for .npz)", least=0
    )
    trim: int = flag(TRIM, "for .npz, drop this many moves from the end of each game", least=0)
    source: Literal["auto", "human", "ai", "all"] = flag(
        "auto", "for .npz, whose games to keep; auto takes AI games only if there are no others"
    )
    observation: Literal["features", "details", "planes", "grid"] = flag(
        "features", "for .npz, one of the Gymnasium environment's observations"
    )


@dataclass(frozen=True, kw_only=True)
class CheckFlags(Flags):
    """Test a collector's link, or a sheet's link and a key, and say what is wrong."""

    link: str | None = flag(
        None,
        "the link (default: the one in the game's settings)",
        positional=True,
        optional=True,
        metavar="LINK",
    )
    key: Path | None = flag(
        None, "a service account's key (default: the one in the game's settings)"
    )


@dataclass(frozen=True, kw_only=True)
class PullFlags(CheckFlags):
    """Fetch a sheet's games, replay each one, and add the new ones to a file."""

    out: Path | None = flag(None, "the file to add them to (default: in your folder)")
    json: Path | None = flag(None, "also write the figures to this file")
