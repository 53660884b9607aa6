"""What a destination answers to some rows."""

from dataclasses import dataclass, field

NO_MAZES = (
    "the collector is too old for games in mazes: its organiser should paste in this version's "
    "script and deploy a new version"
)


@dataclass(frozen=True)
class Receipt:
    stored: set[str]
    """The ids that are now in the sheet."""
    refused: dict[str, str] = field(default_factory=dict)
    """The reason for each id that is not."""
    takes_mazes: bool = True
