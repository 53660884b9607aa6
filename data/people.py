"""Tells apart the people in a set of games."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from data.games import Game
from plumbing.errors import InputError
from plumbing.words import printable


def nickname_of(own_games: Iterable[Game]) -> str:
    """The latest."""
    return max(own_games, key=lambda game: game.identity.played_at).identity.player


def key_of(game: Game) -> str:
    """What tells its player from others. An id stays the same when a nickname changes."""
    return game.identity.player_id or f"called {game.identity.player}"


def tag_of(player_id: str) -> str:
    """It stands for an id in a file that is passed on."""
    return hashlib.sha256(player_id.encode(errors="replace")).hexdigest()[:16]


def by_person(games: Iterable[Game], names: Mapping[str, str] = {}) -> dict[str, list[Game]]:
    """Each person's games under their label. `names`, by `key_of`, stand in for nicknames."""
    groups: dict[str, list[Game]] = defaultdict(list)
    for game in games:
        groups[key_of(game)].append(game)
    labels = labels_for({key: names.get(key) or nickname_of(own) for key, own in groups.items()})
    labelled: dict[str, list[Game]] = defaultdict(list)
    for key, label in labels.items():
        labelled[label] += groups[key]
    return labelled


def labels_for(names: Mapping[str, str]) -> dict[str, str]:
    """By `key_of`, in the alphabet's order: each name, and the id too where two share one."""
    namesakes, labels = Counter(names.values()), {}
    for key in sorted(names, key=lambda key: (names[key].casefold(), key)):
        label = names[key] or "unnamed"
        if namesakes[names[key]] > 1:
            label += " (no id)" if key == f"called {names[key]}" else f" ({key})"
        labels[key] = printable(label)
    return labels


def played_by(games: Sequence[Game], people: Sequence[str]) -> list[Game]:
    """The games of the people with these nicknames or player ids."""
    chosen: set[Game] = set()
    for person in people:
        own = [game for game in games if game.identity.player_id == person] or [
            game for game in games if game.identity.player.casefold() == person.casefold()
        ]
        if not own:
            names = sorted({game.identity.player for game in games} - {""})
            known = f"there are games by {', '.join(map(repr, names[:20]))}"
            raise InputError(f"no game is by {person!r}: {known if names else 'none has a name'}")
        if len(ids := sorted({game.identity.player_id for game in own} - {""})) > 1:
            raise InputError(
                f"{len(ids)} people are called {person!r}: give one or more of their ids, "
                + ", ".join(map(repr, ids))
            )
        chosen.update(own, (game for game in games if game.identity.player_id in ids))
    return [game for game in games if game in chosen]
