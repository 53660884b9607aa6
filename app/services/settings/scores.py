"""Notes what each person has achieved. `Person` holds it."""

from collections.abc import Sequence
from datetime import date

from app.services.settings.people import People
from app.services.settings.person import Cloning, Person, best_key
from app.services.settings.store import SettingsStore
from plumbing.settings_file import Stored


class Scores:
    def __init__(self, store: SettingsStore) -> None:
        self._store, self._people = store, People(store)

    def note_score(self, player_id: str, board: str, speed: str, score: int) -> None:
        person, key = self._people.find(player_id), best_key(board, speed)
        if person and score > person.best(board, speed):
            self._store.change_person(
                player_id, lambda each: {"best_scores": _raised(each.best_scores, key, score)}
            )

    def note_daily(self, player_id: str, field: str, day: date, score: int) -> None:
        """A score of 0 is kept too, since it counts for the streak."""
        person, key = self._people.find(player_id), str(day)
        if person and score > getattr(person, field).get(key, -1):
            self._store.change_person(
                player_id, lambda each: {field: _raised(getattr(each, field), key, score)}
            )

    def note_clonings(self, player_id: str, new: Sequence[Cloning]) -> None:
        self._store.change_person(
            player_id, lambda each: {"clonings": sorted({*each.clonings, *new})}
        )

    def note_victory(self, player_id: str, rival: str, *, timed: bool) -> None:
        """`rival` is its name as the commands take it."""

        def with_rival(person: Person) -> Stored:
            if timed:
                return {"beaten": sorted({*person.beaten, rival})}
            return {"beaten_untimed": sorted({*person.beaten_untimed, rival})}

        self._store.change_person(player_id, with_rival)


def _raised(scores: dict[str, int], key: str, score: int) -> dict[str, int]:
    """Another window may have noted a higher one meanwhile."""
    return scores | {key: max(score, scores.get(key, 0))}
