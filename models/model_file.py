"""The model file: an ONNX graph, with a card in its metadata that says how to play it."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import onnx
from google.protobuf.message import DecodeError

from data.errors import InputError
from data.files import replacing

FORMAT_VERSION = 1
MAX_FILE_BYTES = 500_000_000
MAX_HISTORY = 8
_CARD_KEY = "copyhead"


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


def save_model(path: Path, graph: onnx.ModelProto, card: Card) -> None:
    content = json.dumps({"format_version": FORMAT_VERSION, **asdict(card)})
    onnx.helper.set_model_props(graph, {_CARD_KEY: content})
    with replacing(path) as file:
        file.write(graph.SerializeToString())


def load_model(path: Path) -> tuple[onnx.ModelProto, Card]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than a model may be ({MAX_FILE_BYTES // 10**6} MB)")
    try:
        graph = onnx.load_model_from_string(path.read_bytes())
    except DecodeError as error:
        raise InputError(f"{path} is not a model file, or is cut short") from error
    metadata = {entry.key: entry.value for entry in graph.metadata_props}
    if _CARD_KEY not in metadata:
        raise InputError(f"{path} is not a Copyhead model, or is cut short")
    try:
        content = json.loads(metadata[_CARD_KEY])
        if content.pop("format_version") > FORMAT_VERSION:
            raise InputError(f"{path} was made by a newer Copyhead: upgrade to play it")
        return graph, Card(**content)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(f"{path} has damaged metadata: {error}") from error
