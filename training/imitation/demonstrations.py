"""Gathers the games to imitate, and says where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from data.cleaning import Cleaned, clean
from data.formats.unpacking import find_files
from data.games import AI, HUMAN, Game, finished, is_on, most_played_board, other_boards
from data.mazes import title_of
from data.people import by_person, key_of, nickname_of, played_by, tag_of
from data.reading import Reading, read_and_report
from models.arena import Purpose, game_seeds, play
from models.catalog import SCRIPTED, named_player
from models.hindsight import got_out
from models.player import Player
from plumbing.errors import InputError
from plumbing.home import games_folder
from plumbing.progress import Say
from plumbing.words import count, printable
from snake_engine.rules import Rules
from training.imitation.examples import has_values
from training.imitation.settings import Settings

FEWEST_MOVES = 20
"""With fewer, whatever a model gets right is luck."""
_FALLBACK_TEACHER = "greedy"
_KINDS_OF_GAME = {HUMAN: "human game", AI: "AI game", "": "unlabelled game"}
_MOST_NAMED = 3


@dataclass(frozen=True)
class Demonstrations:
    reading: Reading
    cleaned: Cleaned
    rescues: list[Game]
    """Those to learn from, oldest first."""
    own_games: list[Game]
    """The games to set a clone beside: before any filter, and all on one board."""
    rules: Rules
    """What the clone is to play under."""
    teacher: Player | None
    """The player that --teacher names, which can be asked about any board."""

    @property
    def games(self) -> list[Game]:
        return self.cleaned.games

    @property
    def valuer(self) -> Player | None:
        """The teacher, if it can add action values to the moves that its games already hold."""
        return self.teacher if has_values(self.teacher) else None

    @property
    def finished(self) -> list[Game]:
        return finished(self.own_games)

    @property
    def has_people(self) -> bool:
        return any(game.identity.source != AI for game in self.games)

    def share_within(self, max_pairs: int) -> float:
        return min(1, max_pairs / self.cleaned.pairs)

    @property
    def taught_by(self) -> str:
        """As in '83 human games (Ada, Bo)'."""
        parts = []
        for source, kind in _KINDS_OF_GAME.items():
            games, people = self._from(source)
            names = sorted(map(_shown_name, people))
            if source == AI:
                names = [f"scripted {name}" if name in SCRIPTED else name for name in names]
            who = ", ".join(names) if len(names) <= _MOST_NAMED else f"{len(names)} players"
            what = count(len(games), kind)
            if source == HUMAN and self.rescues:
                what += f" and {count(len(self.rescues), 'rescue')}"
            if games:
                parts.append(what + (f" ({who})" if who else ""))
        return " and ".join(parts)

    @property
    def nicknames(self) -> dict[str, str]:
        """Those in `taught_by`, by their ids' tags, so that a change of nickname can follow."""
        groups = [people for _, people in map(self._from, _KINDS_OF_GAME)]
        named = [own for people in groups if len(people) <= _MOST_NAMED for own in people]
        ids = {own[0].identity.player_id: _shown_name(own) for own in named}
        return {tag_of(player_id): name for player_id, name in ids.items() if player_id}

    def _from(self, source: str) -> tuple[list[Game], list[list[Game]]]:
        """Its games, and those of each player who is known."""
        games = [game for game in self.games if game.identity.source == source]
        return games, [own for own in by_person(games).values() if _is_known(own[0])]


def _shown_name(own_games: list[Game]) -> str:
    return printable(nickname_of(own_games)[:40]) or "unnamed"


def _is_known(game: Game) -> bool:
    return bool(game.identity.player or game.identity.player_id)


def gather(settings: Settings, say: Say, reading: Reading | None = None) -> Demonstrations:
    """`reading` is for games that have been read already."""
    teacher = named_player(settings.teacher) if settings.teacher else None
    reading = reading or (
        _play_teacher(settings, teacher, say) if teacher else _read(settings, say)
    )
    games = played_by(reading.games, settings.player) if settings.player else reading.games
    cleaned = clean(games, min_score=settings.min_score, trim=settings.trim, source=settings.source)
    if others := len(reading.games) - len(games):
        cleaned.dropped["played by someone else"] = others
    if settings.latest and (older := len(cleaned.games) - settings.latest) > 0:
        cleaned.games = sorted(cleaned.games, key=lambda game: game.identity.played_at)[older:]
        cleaned.dropped[f"not among the latest {settings.latest}"] = older
    if settings.moves:
        cleaned.keep_first(settings.moves)
    for line in cleaned.account():
        say(line)
    unfiltered = clean(games, min_score=0, trim=0, source=settings.source).games
    if not cleaned.games:
        raise NothingLeft(len(games), unfiltered, settings)
    if cleaned.pairs < FEWEST_MOVES:
        raise TooFewMoves(cleaned.pairs)
    commonest = most_played_board(cleaned.games)
    rules = settings.rules if teacher else settings.rules_on(settings.board or commonest)
    own_games = [game for game in unfiltered if is_on(game, rules)]
    own_games = own_games or [game for game in unfiltered if game.rules.board == commonest]
    rescues = _rescues_to_learn(reading, cleaned, settings, say)
    demonstrations = Demonstrations(reading, cleaned, rescues, own_games, rules, teacher)
    trimmed = f" after trimming each game's last {settings.trim} moves" if settings.trim else ""
    say(f"Kept {demonstrations.taught_by}: {count(cleaned.pairs, 'pair')}{trimmed}.")
    if note := other_boards(cleaned.games, rules):
        say(f"It is tested on {title_of(rules.board)}. {note}")
    return demonstrations


def _rescues_to_learn(
    reading: Reading, cleaned: Cleaned, settings: Settings, say: Say
) -> list[Game]:
    """By the people whose games were kept. A limit on games or moves leaves all of them out."""
    people = {key_of(game) for game in cleaned.games if game.identity.source == HUMAN}
    theirs = [rescue for rescue in reading.rescues if key_of(rescue) in people]
    if not settings.rescues or settings.latest or settings.moves:
        kept, why = [], "these settings use games alone"
    else:
        kept, why = [*filter(got_out, theirs)], "the snake crashed or was left trapped"
    if dropped := len(theirs) - len(kept):
        say(f"Dropped {count(dropped, 'rescue')}: {why}.")
    return sorted(kept, key=lambda rescue: (rescue.identity.played_at, rescue.identity.game_id))


def _read(settings: Settings, say: Say) -> Reading:
    folder = games_folder()
    if not (
        settings.data or settings.player or any(find_files([folder] if folder.exists() else []))
    ):
        say(f"You have no recorded games in {folder} yet.")
        say(f"Learning from the scripted {_FALLBACK_TEACHER} player instead, not from a person.")
        return _play_teacher(settings, SCRIPTED[_FALLBACK_TEACHER], say)
    return read_and_report(settings.data, say, [settings.out, settings.report, settings.json])


def _play_teacher(settings: Settings, teacher: Player, say: Say) -> Reading:
    reading = Reading()
    seeds = game_seeds(Purpose.TRAINING, settings.seed, settings.teacher_games)
    for rules in settings.rules, *settings.practice_rules():
        play(teacher, rules, seeds, on_game=reading.games.append)
        say(f"{teacher.name} played {count(len(seeds), 'game')} on {title_of(rules.board)}.")
    return reading


class TooLittlePlay(InputError):
    """The games cannot teach a clone."""

    cause: str
    """It names no flag, so the window can show it."""


class TooFewMoves(TooLittlePlay):
    def __init__(self, moves: int) -> None:
        self.cause = f"only {count(moves, 'move')} to learn from, and {FEWEST_MOVES} are needed"
        super().__init__(f"too little play for a clone: {self.cause}. Play some more")


class NothingLeft(TooLittlePlay):
    """No game passes the filter."""

    def __init__(self, read: int, eligible: Sequence[Game], settings: Settings) -> None:
        best, needed = max((game.score for game in eligible), default=0), settings.min_score
        if not eligible:
            self.cause, advice = "none is from that source", f"Leave out --source {settings.source}"
        elif best < needed:
            self.cause = f"the best game scored {best}, and {needed} is needed"
            advice = f"Play until you score {needed}, or pass --min-score {best}"
        else:
            self.cause = f"no game is longer than the {settings.trim} moves that are trimmed"
            advice = "Pass a smaller --trim"
        super().__init__(f"no game of the {read:,} read passes the filter: {self.cause}. {advice}")
