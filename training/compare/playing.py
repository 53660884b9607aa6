"""Every player's games on one board, on the same seeds."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from data.formats.step_table import table_writer
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import model_file, named_player
from models.learned import LearnedPlayer
from models.player import Player, WrongBoard
from plumbing.outputs import check_outputs
from snake_engine.rules import Rules
from training.compare.differences import paired_differences, paired_moves
from training.compare.settings import Settings


@dataclass(frozen=True)
class BoardResults:
    rules: Rules
    seed: int
    cards: list[Scorecard]
    left_out: dict[str, str]
    """Why each of the other players cannot play on this board."""

    def as_json(self, people: Sequence[Scorecard] = ()) -> dict[str, Any]:
        return {
            "board": self.rules.board,
            "rules": self.rules.departures,
            "seed": self.seed,
            "players": [card.summary() for card in (*self.cards, *people)],
            "differences": [each.as_json() for each in paired_differences(self.cards)],
            "moves_differences": paired_moves(self.cards),
            "left_out": self.left_out,
        }


def find_players(settings: Settings) -> list[Player]:
    """Each player once. Files that share a name, as in old/rf.onnx and rf, keep their paths."""
    models = map(model_file, settings.players)
    check_outputs(models, json=settings.json, table=settings.log, png=settings.plot)
    players = {name: named_player(name) for name in settings.players}
    taken = [player.name for player in players.values()]
    for name, player in players.items():
        if isinstance(player, LearnedPlayer) and taken.count(player.name) > 1:
            player.name = name
    return list(players.values())


def play_on_each(
    players: Sequence[Player], boards: list[Rules], settings: Settings
) -> list[BoardResults]:
    seeds = game_seeds(Purpose.REPORT, settings.seed, settings.games)
    by_board = [BoardResults(rules, settings.seed, [], {}) for rules in boards]
    games = len(boards) * len(players) * len(seeds)
    with (
        table_writer(settings.log) if settings.log else nullcontext() as log,
        tqdm(total=games, unit="game", leave=False, disable=None) as bar,
    ):
        for results in by_board:
            for player in players:
                bar.set_description(player.name)
                try:
                    card = play(player, results.rules, seeds, on_game=log, on_progress=bar.update)
                    results.cards.append(card)
                except WrongBoard as error:
                    results.left_out[player.name] = str(error)
        if not any(results.cards for results in by_board):
            raise WrongBoard(by_board[0].left_out[players[0].name])
    return by_board


def remarks_on(players: Sequence[Player], by_board: Sequence[BoardResults]) -> list[str]:
    fitted = [
        f"The score of {player.name} was fitted to its teachers'."
        for player in players
        if isinstance(player, LearnedPlayer) and player.card.score_was_fitted
    ]
    left_out = (f"{reason}." for results in by_board for reason in results.left_out.values())
    return [*fitted, *dict.fromkeys(left_out)]
