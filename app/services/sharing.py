"""Runs an uploader for each place that someone here has agreed to, and puts its state in words."""

from functools import partial
from threading import Lock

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
        self._told, self._one_at_a_time = "", Lock()
        self.follow_consents()

    def follow_consents(self) -> None:
        """Joining a class calls this from a thread, so what the window reads is replaced whole."""
        with self._one_at_a_time:
            destinations = self._consents.destinations()
            if destinations == self._destinations:
                return
            uploaders = {
                each: self._uploaders.get(each) or self._start(each)
                for each in set(destinations.values())
            }
            for unwanted in self._uploaders.keys() - uploaders.keys():
                self._uploaders[unwanted].stop()
            self._uploaders, self._destinations = uploaders, destinations
            self.wake()

    def _start(self, destination: Destination) -> Uploader:
        uploader = Uploader(destination, partial(self._consents.consenting, destination))
        uploader.start()
        return uploader

    @property
    def destinations(self) -> dict[str, Destination]:
        """By the id of each person who has agreed."""
        return self._destinations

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
        return self._uploaders.get(destination) if destination else None

    @property
    def is_on(self) -> bool:
        """Whether the present person's games are sent."""
        return self._uploader is not None

    @property
    def _tally(self) -> Tally:
        tallies = uploader.tallies if (uploader := self._uploader) else {}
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
        if (uploader := self._uploader) and (problem := uploader.problem):
            return f"Not sent: {problem}." if uploader.needs_fixing else f"Trying again: {problem}."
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
        uploader = self._uploader
        passing = uploader and uploader.problem and not uploader.needs_fixing
        if passing or self.problem in ("", self._told):
            return ""
        self._told = self.problem
        return self._told
