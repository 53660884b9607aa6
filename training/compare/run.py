"""Plays players on the same seeds, and says how each did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from data.games import AI, finished, is_on, some_boards
from data.mazes import title_of
from data.people import by_person
from data.reading import read_and_report
from models.arena import Scorecard
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.progress import Say
from plumbing.words import count
from training.compare import table
from training.compare.differences import paired_differences, paired_moves
from training.compare.playing import BoardResults, play_on_each, remarks_on
from training.compare.settings import Settings
from training.tables import score_table


@dataclass(frozen=True)
class Comparison:
    settings: Settings
    players: Sequence[Player]
    by_board: list[BoardResults]
    people: list[Scorecard]

    @property
    def is_across_boards(self) -> bool:
        return bool(self.settings.boards or self.settings.mazes)

    @property
    def _title(self) -> str:
        rules = self.settings.rules
        return title_of(rules.board) + (f" ({rules.departures})" if rules.departures else "")

    def lines(self) -> Iterator[str]:
        if self.is_across_boards:
            yield from table.lines(self.by_board, self.players, self.settings)
        else:
            yield from self._lines_of_one_board()
        for remark in remarks_on(self.players, self.by_board):
            yield f"\n{remark}"

    def _lines_of_one_board(self) -> Iterator[str]:
        settings, cards = self.settings, self.by_board[0].cards
        games = f"{count(settings.games, 'game')} each on {self._title}, seed {settings.seed}"
        yield f"{games}. A full board scores {settings.rules.top_score}.\n"
        yield score_table([card.summary() for card in cards + self.people])
        if differences := paired_differences(cards):
            yield "\nEach player against the next best, seed by seed (95%):"
        yield from (f"  {each}" for each in differences if each.neighbours)
        if moves := paired_moves(cards):
            yield "\nMoves to win, seed by seed (95%):"
        yield from (f"  {gap}." for gap in moves)

    def plot(self, path: Path) -> None:
        if self.is_across_boards:
            table.plot(path, self.by_board, self.players, self.settings)
        else:
            _plot(path, self.by_board[0].cards + self.people, self._title)

    def write_json(self, path: Path) -> None:
        boards = [results.as_json(self.people) for results in self.by_board]
        write_json(path, {"boards": boards} if self.is_across_boards else boards[0])


def compare(players: Sequence[Player], settings: Settings, say: Say = print) -> Comparison:
    people = _people(settings) if settings.data else []
    boards = [*settings.boards_of_table] or [settings.rules]
    comparison = Comparison(settings, players, play_on_each(players, boards, settings), people)
    for line in comparison.lines():
        say(line)
    if settings.json:
        comparison.write_json(settings.json)
    if settings.plot:
        comparison.plot(settings.plot)
    return comparison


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
