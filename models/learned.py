"""Plays a trained model. Its move is its own output, unless its card says that it is assisted."""

from pathlib import Path
from typing import Self

import numpy as np

from models.model_file import ModelCard, load_model
from models.player import WrongBoard
from plumbing.errors import InputError
from plumbing.own_code import names_code
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import OBSERVATIONS, Observation
from snake_engine.rules import Direction, Rules

ACTION_COUNTS = {"turns": len(TURNS), "directions": len(Direction)}


class LearnedPlayer:
    """A model run by ONNX Runtime."""

    def __init__(
        self, name: str, graph: bytes, card: ModelCard, own: Observation | None = None
    ) -> None:
        """`own` is an observation from the user's code, in place of the one that `card` names."""
        import onnxruntime  # Slow to import, and the menu does not need it.

        onnxruntime.disable_telemetry_events()  # Its Windows build ignores ORT_DISABLE_TELEMETRY.
        self.name, self.card = name, card
        self.observe = own or OBSERVATIONS[card.observation]
        self.only_on = Rules.parse(card.board) if self.observe.whole_board else None
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The arena shares out the cores itself.
        options.log_severity_level = 4  # Failures arrive as exceptions.
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )
        self._input = self._session.get_inputs()[0].name
        self._output = self._session.get_outputs()[-1].name

    @classmethod
    def load(cls, path: Path, name: str, own: Observation | None = None) -> Self:
        graph, card = load_model(path)
        if not own and names_code(code := card.observation[:200]):
            raise InputError(
                f"{path.name} sees through its author's own code, which is not run unless you "
                f"name it: if you trust it, add +{code} to the player's name"
            )
        if not (own or card.observation in OBSERVATIONS) or card.actions not in ACTION_COUNTS:
            raise InputError(f"{path} needs an observation or actions that this Copyhead lacks")
        return cls.tried(f"{name} (assisted)" if card.assisted else name, graph, card, path, own)

    @classmethod
    def tried(
        cls,
        name: str,
        graph: bytes,
        card: ModelCard,
        source: object,
        own: Observation | None = None,
    ) -> Self:
        """One that has made a move, so that it cannot fail later in the middle of a game."""
        try:
            player = cls(name, graph, card, own)
            outputs = player.outputs(Boards.start(player.only_on or Rules(), [0, 1]))
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            cause = " ".join(str(error).split())[:300]
            raise InputError(f"{source} cannot be run: {cause}") from error
        if outputs.shape != (2, ACTION_COUNTS[card.actions]) or np.isnan(outputs).any():
            raise InputError(f"{source} does not give one number for each action")
        return player

    def outputs(self, boards: Boards) -> np.ndarray:
        """(boards, actions) the model's value or probability for each action."""
        if self.only_on and self.only_on.size != boards.rules.size:
            raise WrongBoard(
                f"{self.name} sees the whole board, so it plays only on {self.only_on.size}"
            )
        return self.outputs_for(self.observe.with_history(boards, self.card.history))

    def outputs_for(self, observations: np.ndarray) -> np.ndarray:
        outputs: np.ndarray = self._session.run([self._output], {self._input: observations})[0]
        return outputs

    def act(self, boards: Boards) -> np.ndarray:
        outputs = self.outputs(boards)
        if self.card.assisted and self.card.actions == "directions":
            _force_turns(outputs, boards.state["heading"])
        if self.card.temperature:
            actions = _sample(outputs, self.card.temperature, boards.dice())
        else:
            actions = outputs.argmax(axis=1)
        return boards.directions(actions) if self.card.actions == "turns" else actions


def _force_turns(probabilities: np.ndarray, headings: np.ndarray) -> None:
    """Where the likeliest move is backward, leave only left and right to choose from."""
    backward = np.flatnonzero(probabilities.argmax(axis=1) == headings ^ 2)
    probabilities[backward] += 1e-6  # Both turns may have had no chance at all.
    probabilities[backward, headings[backward]] = 0
    probabilities[backward, headings[backward] ^ 2] = 0


def _sample(probabilities: np.ndarray, temperature: float, dice: np.ndarray) -> np.ndarray:
    # Rounding can leave a probability a hair below 0.
    relative = probabilities.clip(0) / probabilities.max(axis=1, keepdims=True)
    running = np.cumsum(relative ** (1 / temperature), axis=1)
    actions: np.ndarray = (running[:, :-1] <= dice[:, None] * running[:, -1:]).sum(axis=1)
    return actions
