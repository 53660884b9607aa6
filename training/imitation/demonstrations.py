"""Gathers the games to imitate, and says where they came from."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from data.cleaning import Cleaned, clean
from data.errors import InputError
from data.games import AI, HUMAN, Game
from data.home import games_folder
from data.reading import Reading, read_games
from data.words import count
from models.arena import Purpose, game_seeds, play
from models.catalog import SCRIPTED, find_player
from training.imitation.settings import Settings

_FALLBACK_TEACHER = "greedy"


@dataclass(frozen=True)
class Demonstrations:
    reading: Reading
    cleaned: Cleaned

    @property
    def mean_score(self) -> float:
        return fmean(game.score for game in self.cleaned.games)

    @property
    def commonest_board(self) -> str:
        return Counter(game.rules.size for game in self.cleaned.games).most_common(1)[0][0]

    @property
    def taught_by(self) -> str:
        """As in '83 human games (Ada, Bo)'."""
        kinds = {HUMAN: "human game", AI: "AI game", "": "unlabelled game"}
        parts = []
        for source, kind in kinds.items():
            games = [game for game in self.cleaned.games if game.identity.source == source]
            names = sorted({game.identity.player for game in games} - {""})
            if source == AI:
                names = [f"scripted {name}" if name in SCRIPTED else name for name in names]
            who = ", ".join(names) if len(names) <= 3 else f"{len(names)} players"
            if games:
                parts.append(count(len(games), kind) + (f" ({who})" if who else ""))
        return " and ".join(parts)


def gather(settings: Settings, say: Callable[[str], None]) -> Demonstrations:
    reading = (
        _play_teacher(settings, settings.teacher, say) if settings.teacher else _read(settings, say)
    )
    cleaned = clean(
        reading.games, min_score=settings.min_score, trim=settings.trim, source=settings.source
    )
    for reason, games in cleaned.dropped.items():
        say(f"Dropped {count(games, 'game')}: {reason}.")
    if not cleaned.games:
        raise InputError(_why_none_is_left(reading.games, settings))
    found = Demonstrations(reading, cleaned)
    say(f"Kept {found.taught_by}, with a mean score of {found.mean_score:.1f}.")
    say(f"{count(cleaned.pairs, 'pair')} after trimming each game's last {settings.trim} moves.")
    return found


def _read(settings: Settings, say: Callable[[str], None]) -> Reading:
    folder = games_folder()
    reading = read_games(settings.data or ([folder] if folder.exists() else []))
    if not (settings.data or reading.games or reading.damaged or reading.notes):
        say(f"You have no recorded games in {folder} yet.")
        say(f"Learning from the scripted {_FALLBACK_TEACHER} player instead, not from a person.")
        return _play_teacher(settings, _FALLBACK_TEACHER, say)
    for line in reading.account():
        say(line)
    if not reading.games:
        places = ", ".join(map(str, settings.data or [folder]))
        problems = reading.damaged + reading.notes
        raise InputError(
            f"no game could be read from {places}" + (f": {problems[0]}" if problems else "")
        )
    return reading


def _play_teacher(settings: Settings, name: str, say: Callable[[str], None]) -> Reading:
    reading, teacher = Reading(), find_player(name)
    seeds = game_seeds(Purpose.TRAINING, settings.seed, settings.teacher_games)
    play(teacher, settings.rules, seeds, on_game=reading.games.append)
    say(f"{teacher.name} played {count(len(seeds), 'game')} on {settings.rules.size}.")
    return reading


def _why_none_is_left(games: Sequence[Game], settings: Settings) -> str:
    start = f"no game of the {len(games):,} read passes the filter"
    eligible = clean(games, min_score=0, trim=0, source=settings.source).games
    if not eligible:
        return f"{start} --source {settings.source}: leave that flag out"
    best = max(game.score for game in eligible)
    if best < settings.min_score:
        return (
            f"{start}: the best scored {best}, and {settings.min_score} is needed. "
            f"Play until you score {settings.min_score}, or pass --min-score {best}"
        )
    return f"{start}: trimming {settings.trim} moves leaves nothing. Pass a smaller --trim"
