"""Tells apart the people in a set of games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from data.games import Game
from plumbing.errors import InputError
from plumbing.words import printable


def nickname_of(own_games: Iterable[Game]) -> str:
    """The latest."""
    return max(own_games, key=lambda game: game.identity.played_at).identity.player


def by_person(games: Iterable[Game]) -> dict[str, list[Game]]:
    """Each person's games under a label: the nickname, and the id too where two share one."""
    groups: dict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in games:
        identity = game.identity  # A person keeps their id when they change their nickname.
        groups[identity.player_id, "" if identity.player_id else identity.player].append(game)
    names = {person: nickname_of(own) for person, own in groups.items()}
    namesakes = Counter(names.values())
    labelled: dict[str, list[Game]] = defaultdict(list)
    for person in sorted(groups, key=lambda person: (names[person].casefold(), person)):
        name, which = names[person], f" ({person[0] or 'no id'})"
        labelled[printable((name or "unnamed") + which * (namesakes[name] > 1))] += groups[person]
    return labelled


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
