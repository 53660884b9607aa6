"""The model file: an ONNX graph, with a card in its metadata that says how to play it."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from plumbing.errors import InputError
from plumbing.files import write_bytes

if TYPE_CHECKING:
    import onnx

FORMAT_VERSION = 1
MAX_FILE_BYTES = 500_000_000
MAX_HISTORY = 8
_CARD_KEY = "copyhead"

# Field numbers in ONNX's schema. Reading these few by hand spares the game the onnx package, whose
# import takes most of a second and would freeze the window.
_GRAPH, _METADATA, _KEY, _VALUE, _WEIGHTS, _EXTERNAL_DATA = 7, 14, 1, 2, 5, 13


@dataclass(frozen=True, kw_only=True)
class Card:
    """What a model is. `docs/formats.md` describes each field."""

    kind: str
    board: str
    rules: str = ""
    observation: str
    history: int = 1
    """How many of the latest positions it sees at once."""
    actions: str = "turns"
    assisted: bool = False
    """Whether a backward choice is replaced by the better turn, as in CopyConda's recipe."""
    temperature: float = 0.0
    """0 takes the best action. Above 0, outputs are probabilities to sample from."""
    taught_by: str
    mean_score: float | None = None
    provenance: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        texts = self.kind, self.board, self.rules, self.observation, self.actions, self.taught_by
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("a field that should be text is not")
        if not all(0 <= number < math.inf for number in (self.temperature, self.mean_score or 0)):
            raise ValueError("the temperature or the score is out of range")
        if not isinstance(self.history, int) or not 1 <= self.history <= MAX_HISTORY:
            raise ValueError("the history is out of range")

    @property
    def score_was_fitted(self) -> bool:
        """As a twin's is, to its person's."""
        return any(self.provenance.get(name, 1) != 1 for name in ("crash_weight", "wall_weight"))

    @property
    def nicknames(self) -> dict[str, str] | None:
        """Those in `taught_by`, by the tag of each one's player id. None if it does not say."""
        stored = self.provenance.get("nicknames")
        return (
            {tag: str(name) for tag, name in stored.items()} if isinstance(stored, dict) else None
        )


def model_bytes(graph: onnx.ModelProto, card: Card) -> bytes:
    content = json.dumps({"format_version": FORMAT_VERSION, **asdict(card)})
    del graph.metadata_props[:]
    graph.metadata_props.add(key=_CARD_KEY, value=content)
    return graph.SerializeToString()


def save_model(path: Path, graph: onnx.ModelProto, card: Card) -> None:
    write_bytes(path, model_bytes(graph, card))


def _fields(messages: list[bytes], number: int) -> list[bytes]:
    """The content of every text or message field with this number."""
    found = (field for message in messages for field in UnknownFieldSet(Empty.FromString(message)))
    return [
        each.data for each in found if each.field_number == number and isinstance(each.data, bytes)
    ]


def load_model(path: Path) -> tuple[bytes, Card]:
    """The file's content, for ONNX Runtime, and its card."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than a model may be ({MAX_FILE_BYTES // 10**6} MB)")
    graph = path.read_bytes()
    return graph, card_in(graph, path)


def cards_of(paths: Iterable[Path]) -> Iterator[tuple[Path, Card]]:
    """Those that can be read."""
    for path in paths:
        try:
            _, card = load_model(path)
        except InputError, OSError:
            continue
        yield path, card


def card_in(graph: bytes, path: object) -> Card:
    """`path` names the content in errors."""
    try:
        entries = _fields([graph], _METADATA)
        cards = [entry for entry in entries if _fields([entry], _KEY) == [_CARD_KEY.encode()]]
        cards = _fields(cards, _VALUE)
        if _fields(_fields(_fields([graph], _GRAPH), _WEIGHTS), _EXTERNAL_DATA):
            raise InputError(f"{path} keeps its weights in another file")
    except DecodeError as error:
        raise InputError(f"{path} is not a model file, or is cut short") from error
    if not cards:
        raise InputError(f"{path} is not a Copyhead model, or is cut short")
    try:
        content = json.loads(cards[0])
        if content.pop("format_version") > FORMAT_VERSION:
            raise InputError(f"{path} was made by a newer Copyhead: upgrade to play it")
        if not isinstance(content.get("provenance"), dict):
            content["provenance"] = {}
        return Card(**content)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} has damaged metadata: {error}") from error
