"""Runs the uploader for the link in the settings, and puts its state into words."""

from functools import partial

from app.services.preferences import Preferences
from data.sharing.uploader import Tally, Uploader
from plumbing.words import count


class Sharing:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._uploader: Uploader | None = None
        self._told = ""
        self.refresh()

    def refresh(self) -> None:
        """Call it after a game, or after a change to the link or to anyone's consent."""
        destination = self._preferences.destination
        if self._uploader and self._uploader.destination != destination:
            self.stop()
        if self._uploader:
            self._uploader.wake()
        elif destination:
            self._uploader = Uploader(
                destination, partial(self._preferences.consenting, destination)
            )
            self._uploader.start()

    def stop(self) -> None:
        if self._uploader:
            self._uploader.stop()
        self._uploader = None

    @property
    def answer(self) -> bool | None:
        """Whether the present person agrees to the present link. None if they were not asked."""
        link = self._uploader.destination.link if self._uploader else ""
        return self._preferences.person.consents.get(link)

    @property
    def _tally(self) -> Tally:
        tallies = self._uploader.tallies if self._uploader and self.answer else {}
        return tallies.get(self._preferences.person.player_id, Tally())

    @property
    def counts(self) -> str:
        """As in '12 sent · 1 waiting', or empty if this person shares nothing."""
        tally = self._tally
        kept = f" · {len(tally.held_back)} kept here" * bool(tally.held_back)
        return f"{tally.sent:,} sent · {tally.waiting:,} waiting{kept}" * bool(self.answer)

    @property
    def problem(self) -> str:
        if self._uploader and self.answer and (problem := self._uploader.problem):
            return (
                f"Not sent: {problem}."
                if self._uploader.needs_fixing
                else f"Trying again: {problem}."
            )
        if reasons := self._tally.held_back:
            return f"{count(len(reasons), 'game')} cannot be sent. The latest: {reasons[-1]}."
        return ""

    def news(self) -> str:
        """A problem that will not pass by itself, the first time that it is seen."""
        passing = self._uploader and self._uploader.problem and not self._uploader.needs_fixing
        if passing or self.problem in ("", self._told):
            return ""
        self._told = self.problem
        return self._told
