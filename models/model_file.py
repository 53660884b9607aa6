"""The model file: an ONNX graph, with a card in its metadata that says how to play it."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import DecodeError
from google.protobuf.unknown_fields import UnknownFieldSet

from plumbing.errors import InputError
from plumbing.files import write_bytes

if TYPE_CHECKING:
    import onnx

FORMAT_VERSION = 2
MAX_FILE_BYTES = 500_000_000
MAX_HISTORY = 8
_CARD_KEY = "copyhead"

# Field numbers in ONNX's schema. Reading these few by hand spares the game the onnx package, whose
# import takes most of a second and would freeze the window.
_GRAPH, _METADATA, _KEY, _VALUE, _WEIGHTS, _EXTERNAL_DATA = 7, 14, 1, 2, 5, 13


class Teacher(StrEnum):
    REWARDS = auto()
    PEOPLE = auto()
    PEOPLE_AND_REWARDS = auto()
    AI = auto()
    OTHER = auto()


type _Amount = Annotated[float, msgspec.Meta(ge=0, le=sys.float_info.max)]


@dataclass(frozen=True, kw_only=True)
class ModelCard:
    """What a model is. `docs/formats.md` describes each field."""

    kind: str
    board: str
    rules: str = ""
    observation: str
    history: Annotated[int, msgspec.Meta(ge=1, le=MAX_HISTORY)] = 1
    """How many of the latest positions it sees at once."""
    actions: str = "turns"
    assisted: bool = False
    """Whether a backward choice is replaced by the better turn, as in CopyConda's recipe."""
    temperature: _Amount = 0.0
    """0 takes the best action. Above 0, outputs are probabilities to sample from."""
    teacher: Teacher = Teacher.OTHER
    taught_by: str
    """The same, in a few words for people."""
    nicknames: dict[str, str] | None = None
    """Those in `taught_by`, by the tag of each one's player id. None if they are not known."""
    mean_score: _Amount | None = None
    score_was_fitted: bool = False
    """As a twin's is, to its person's."""
    provenance: dict[str, Any] = field(default_factory=dict)


def model_bytes(graph: onnx.ModelProto, card: ModelCard) -> bytes:
    content = json.dumps({"format_version": FORMAT_VERSION, **asdict(card)})
    del graph.metadata_props[:]
    graph.metadata_props.add(key=_CARD_KEY, value=content)
    return graph.SerializeToString()


def save_model(path: Path, graph: onnx.ModelProto, card: ModelCard) -> None:
    write_bytes(path, model_bytes(graph, card))


def _fields(messages: list[bytes], number: int) -> list[bytes]:
    """The content of every text or message field with this number."""
    found = (field for message in messages for field in UnknownFieldSet(Empty.FromString(message)))
    return [
        each.data for each in found if each.field_number == number and isinstance(each.data, bytes)
    ]


def load_model(path: Path) -> tuple[bytes, ModelCard]:
    """The file's content, for ONNX Runtime, and its card."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than a model may be ({MAX_FILE_BYTES // 10**6} MB)")
    graph = path.read_bytes()
    return graph, card_in(graph, path)


def cards_of(paths: Iterable[Path]) -> Iterator[tuple[Path, ModelCard]]:
    """Those that can be read."""
    for path in paths:
        try:
            _, card = load_model(path)
        except InputError, OSError:
            continue
        yield path, card


def card_in(graph: bytes, path: object) -> ModelCard:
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
        if (version := content["format_version"]) > FORMAT_VERSION:
            raise InputError(f"{path} was made by a newer Copyhead: upgrade to play it")
        return msgspec.convert(_from_format_1(content) if version == 1 else content, ModelCard)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} has damaged metadata: {error}") from error


def _from_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """It said only in words who had taught the model."""
    if source := re.match(r"[\d,]+ (human|unlabelled|AI) game", content["taught_by"]):
        teacher = Teacher.AI if source[1] == "AI" else Teacher.PEOPLE
    else:
        teacher = Teacher.REWARDS if content["kind"] == "dqn" else Teacher.OTHER
    provenance = content.get("provenance")
    provenance = provenance if isinstance(provenance, dict) else {}
    fitted = provenance.get("crash_weight", 1) != 1
    return content | {"teacher": teacher, "score_was_fitted": fitted, "provenance": provenance}
