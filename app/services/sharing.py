"""Runs an uploader for each place that someone here has agreed to, and puts its state in words."""

from functools import partial

from app.services.settings.consents import Consents
from app.services.settings.people import People
from data.sharing.destination import Destination
from data.sharing.receipt import NO_MAZES
from data.sharing.uploader import Tally, Uploader
from plumbing.words import count


class Sharing:
    def __init__(self, consents: Consents, people: People) -> None:
        self._consents, self._people = consents, people
        self._destinations: dict[str, Destination] = {}
        self._uploaders: dict[Destination, Uploader] = {}
        self._told = ""
        self.follow_consents()

    def follow_consents(self) -> None:
        destinations = self._consents.destinations()
        if destinations == self._destinations:
            return
        self._destinations = destinations
        for unwanted in self._uploaders.keys() - destinations.values():
            self._uploaders.pop(unwanted).stop()
        self.wake()
        for new in set(destinations.values()) - self._uploaders.keys():
            self._uploaders[new] = Uploader(new, partial(self._consents.consenting, new))
            self._uploaders[new].start()

    def wake(self) -> None:
        """Call it when there may be more to send."""
        for uploader in self._uploaders.values():
            uploader.wake()

    def stop(self) -> None:
        for uploader in self._uploaders.values():
            uploader.stop()

    @property
    def _uploader(self) -> Uploader | None:
        """The present person's."""
        destination = self._destinations.get(self._people.present.player_id)
        return self._uploaders[destination] if destination else None

    @property
    def is_on(self) -> bool:
        """Whether the present person's games are sent."""
        return self._uploader is not None

    @property
    def _tally(self) -> Tally:
        tallies = self._uploader.tallies if self._uploader else {}
        return tallies.get(self._people.present.player_id, Tally())

    @property
    def counts(self) -> str:
        """As in '12 sent · 1 waiting', or empty if this person shares nothing."""
        if not self.is_on:
            return ""
        tally = self._tally
        kept = f" · {len(tally.held_back)} kept here" if tally.held_back else ""
        return f"{tally.sent:,} sent · {tally.waiting:,} waiting{kept}"

    @property
    def problem(self) -> str:
        if self._uploader and (problem := self._uploader.problem):
            return (
                f"Not sent: {problem}."
                if self._uploader.needs_fixing
                else f"Trying again: {problem}."
            )
        if self._tally.postponed:
            return f"Not sent: {NO_MAZES}."
        if reasons := self._tally.held_back:
            return f"{count(len(reasons), 'game')} cannot be sent. The latest: {reasons[-1]}."
        return ""

    def news(self) -> str:
        """A problem that will not pass by itself, the first time that it is seen."""
        if (person := self._people.present).sharing_lapsed:
            self._consents.note_told_of_lapse(person.player_id)
            if not self.is_on:
                return f"The games of {person.name} are no longer sent. Open the invitation again."
        passing = self._uploader and self._uploader.problem and not self._uploader.needs_fixing
        if passing or self.problem in ("", self._told):
            return ""
        self._told = self.problem
        return self._told
