"""Plays players on the same seeds and prints how each did."""

from collections.abc import Sequence
from pathlib import Path

from data.games import AI, finished, is_on, some_boards
from data.mazes import title_of
from data.people import by_person
from data.reading import read_and_report
from models.arena import Scorecard
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.words import count
from training.compare.differences import paired_differences, paired_moves
from training.compare.playing import find_players, play_on_each, remarks_on
from training.compare.settings import Settings
from training.tables import score_table


def compare(settings: Settings) -> None:
    players, rules = find_players(settings), settings.rules
    people = _people(settings) if settings.data else []
    [results] = play_on_each(players, [rules], settings)

    title = title_of(rules.board) + (f" ({rules.departures})" if rules.departures else "")
    games = f"{count(settings.games, 'game')} each on {title}, seed {settings.seed}"
    summaries = [card.summary() for card in results.cards + people]
    print(f"{games}. A full board scores {rules.top_score}.\n\n{score_table(summaries)}")
    if differences := paired_differences(results.cards):
        print("\nEach player against the next best, seed by seed (95%):")
    for difference in differences:
        if difference.neighbours:
            print(f"  {difference}")
    if moves := paired_moves(results.cards):
        print("\nMoves to win, seed by seed (95%):")
    for gap in moves:
        print(f"  {gap}.")
    for remark in remarks_on(players, [results]):
        print(f"\n{remark}")
    if settings.json:
        write_json(settings.json, results.as_json(people))
    if settings.plot:
        _plot(settings.plot, results.cards + people, title)


def _people(settings: Settings) -> list[Scorecard]:
    reading = read_and_report(settings.data, print, [settings.log, settings.plot, settings.json])
    games, rules = [game for game in reading.games if game.identity.source != AI], settings.rules
    alike = [game for game in games if is_on(game, rules)]
    if not alike:
        advice = f"they played on {some_boards(games)}" if games else "they are all by AIs"
        raise InputError(f"no person in those games played on {title_of(rules.board)}: {advice}")
    if len(alike) < len(games):
        print(f"Left out {count(len(games) - len(alike), 'game')} on other boards.")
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
