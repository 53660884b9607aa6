"""Plays players on the same seeds and prints how each did."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from data.formats.step_table import table_writer
from data.games import AI, finished
from data.people import by_person
from data.reading import read_and_report
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import model_file, named_player
from models.learned import LearnedPlayer
from models.player import Player
from models.scripted import NoCycleError
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.outputs import check_outputs
from plumbing.words import count
from training.compare.differences import paired_differences
from training.compare.settings import Settings
from training.tables import score_table


def compare(settings: Settings) -> None:
    models = map(model_file, settings.players)
    check_outputs(models, json=settings.json, table=settings.log, png=settings.plot)
    rules, seeds = settings.rules, game_seeds(Purpose.REPORT, settings.seed, settings.games)
    cards, left_out = [], {}
    players = _find_players(settings.players)
    people = _people(settings) if settings.data else []
    with table_writer(settings.log) if settings.log else nullcontext() as log:
        for player in players:
            with tqdm(
                desc=player.name, total=len(seeds), unit="game", leave=False, disable=None
            ) as bar:
                try:
                    cards.append(play(player, rules, seeds, on_game=log, on_progress=bar.update))
                except NoCycleError as error:
                    if len(players) == 1:
                        raise
                    left_out[player.name] = str(error)

    variant = f" ({rules.departures})" if rules.departures else ""
    games = f"{count(settings.games, 'game')} each on {rules.size}{variant}, seed {settings.seed}"
    summaries = [card.summary() for card in cards + people]
    print(f"{games}. A full board scores {rules.top_score}.\n\n{score_table(summaries)}")
    differences = paired_differences(cards)
    if differences:
        print("\nEach player against the next best, seed by seed (95%):")
    for difference in differences:
        if difference.neighbours:
            print(f"  {difference}")
    for player in players:
        if isinstance(player, LearnedPlayer) and player.card.score_was_fitted:
            print(f"\nThe score of {player.name} was fitted to its teachers'.")
    for reason in left_out.values():
        print(f"\n{reason}.")
    if settings.json:
        figures = {
            "board": rules.size,
            "rules": rules.departures,
            "seed": settings.seed,
            "players": summaries,
            "differences": [difference.as_json() for difference in differences],
            "left_out": left_out,
        }
        write_json(settings.json, figures)
    if settings.plot:
        _plot(settings.plot, cards + people, f"{rules.size}{variant}")


def _people(settings: Settings) -> list[Scorecard]:
    reading = read_and_report(settings.data, print, [settings.log, settings.plot, settings.json])
    games = [game for game in reading.games if game.identity.source != AI]
    board = settings.rules.size
    alike = [game for game in games if game.rules.size == board]
    if not alike:
        sizes = sorted({game.rules.size for game in games})
        advice = f"try --board {' or '.join(sizes)}" if sizes else "they are all by AIs"
        raise InputError(f"no person in those games played on {board}: {advice}")
    if len(alike) < len(games):
        print(f"Left out {count(len(games) - len(alike), 'game')} on other board sizes.")
    if left := len(alike) - len(finished(alike)):
        print(f"Unfinished games ({left:,}) count only for a person who has no others.")
    return [Scorecard.of_games(name, own) for name, own in by_person(alike).items()]


def _plot(path: Path, cards: Sequence[Scorecard], title: str) -> None:
    from training.plots import draw_endings, draw_scores, figure_for  # Slow to import.

    with figure_for(path, 12, min(100, 1.7 + 0.5 * len(cards))) as figure:
        figure.suptitle(title)
        scores, endings = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        draw_scores(scores, cards)
        draw_endings(endings, cards)


def _find_players(names: Sequence[str]) -> list[Player]:
    """Each player once. Files that share a name, as in old/rf.onnx and rf, keep their paths."""
    players = {name: named_player(name) for name in names}
    taken = [player.name for player in players.values()]
    for name, player in players.items():
        if isinstance(player, LearnedPlayer) and taken.count(player.name) > 1:
            player.name = name
    return list(players.values())
