"""Where games are sent: a sheet with a key, its collector script, or a shared folder."""

import hashlib
import json
import pkgutil
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, Self

from data.formats.game_rows import Row
from data.sharing.receipt import Receipt
from plumbing.errors import InputError

BAKED_LINK = Path(__file__).with_name("upload_link.txt")  # Only a build has this file.


class Kind(NamedTuple):
    pattern: str
    """Matches the start of its links."""
    spelling: str
    """The one way to write such a link, from the pattern's groups."""
    receiver: str
    """As `module:Class`. It is named, as the network libraries are slow to import."""


_SHEETS = r"https://docs\.google\.com/(?:a/[\w.-]+/)?spreadsheets/d/([\w-]{20,})"
_SCRIPTS = r"https://script\.google\.com/(?:a/[\w./-]+|macros)/s/[\w-]+/"
KINDS = {
    "sheet": Kind(_SHEETS, r"https://docs.google.com/spreadsheets/d/\1", "sheet:KeyedSheet"),
    "collector": Kind(rf"{_SCRIPTS}exec\b", r"\g<0>", "collector:Collector"),
    "folder": Kind(
        r"folder:(/|\\\\|[A-Za-z]:[\\/])[^\x00-\x1f]{0,400}\Z", r"\g<0>", "folder:SharedFolder"
    ),
}


class Receiver(Protocol):
    """Made from a link and a key file, which may be None; a folder's, from its link and mark."""

    def send(self, rows: Sequence[Row]) -> Receipt: ...


@dataclass(frozen=True)
class Destination:
    kind: str
    link: str
    key: Path | None = None
    """A service account's key file. It is read where it lies, and never copied."""
    mark: str = ""
    """The class that a shared folder must belong to. A teacher may reuse a folder for another."""

    @classmethod
    def parse(cls, link: str, key: Path | None = None) -> Self:
        """One spelling for each destination, since consent and the sent list hang on it."""
        if not (link := link.lstrip()).startswith("folder:"):  # A folder's name may end in a space.
            # /u/1 says which of a browser's accounts was in use.
            link = re.sub(r"^(?:https?://)?", "https://", re.sub(r"/u/\d+/", "/", link), count=1)
        for name, kind in KINDS.items():
            if found := re.match(kind.pattern, link):
                return cls(name, found.expand(kind.spelling), key)
        if re.match(rf"{_SCRIPTS}dev\b", link):
            raise InputError(
                "that is the script's test link: use its deployment's, ending in /exec"
            )
        raise InputError(
            "that is neither a collector's link, ending in /exec, nor a Google Sheet's"
        )

    @property
    def is_sheet(self) -> bool:
        return self.kind == "sheet"

    @property
    def name(self) -> str:
        """The id in the link, which is fit to name a file."""
        if self.kind == "folder":
            return hashlib.sha256((self.link + self.mark).encode(errors="replace")).hexdigest()[:24]
        return self.link.removesuffix("/exec").rpartition("/")[2][:100]

    def connect(self) -> Receiver:
        receiver = pkgutil.resolve_name(f"{__package__}.{KINDS[self.kind].receiver}")
        return receiver(self.link, self.mark if self.kind == "folder" else self.key)


def baked_link() -> str:
    """The link that this build offers, if any."""
    return BAKED_LINK.read_text(encoding="utf-8") if BAKED_LINK.exists() else ""


def collector_script(sheet_link: str) -> str:
    script = Path(__file__).with_name("collector.gs").read_text(encoding="utf-8")
    return script.replace("SHEET_LINK = ''", f"SHEET_LINK = {json.dumps(sheet_link)}", 1)
