"""Sends games in the background until the sheet has acknowledged each one."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event, Thread

from data.formats.game_rows import Row, is_in_a_maze
from data.sharing.destination import Destination, Receiver
from data.sharing.failures import Permanent, Temporary, retrying
from data.sharing.outbox import Outbox
from plumbing.errors import describe

_SECONDS_BETWEEN_ROUNDS = 120


@dataclass(frozen=True)
class Tally:
    """How one person's games stand."""

    sent: int = 0
    waiting: int = 0
    held_back: tuple[str, ...] = ()
    """A reason for each game that stays on this computer."""
    postponed: int = 0
    """Of those that wait, the games in mazes that an old collector cannot take."""


class Uploader:
    """`consenting` gives the id and nickname of all who agree. It is asked before every request."""

    def __init__(self, destination: Destination, consenting: Callable[[], dict[str, str]]) -> None:
        self.destination, self._consenting = destination, consenting
        self.tallies: dict[str, Tally] = {}
        self.problem = ""
        self.needs_fixing = False
        """Whether `problem` is one that waiting will not cure."""
        self._outboxes: dict[str, Outbox] = {}
        self._listed: set[str] = set()
        """Those whose games have been listed since the last rest."""
        self._receiver: Receiver | None = None
        self._news, self._stopped = Event(), False

    def start(self) -> None:
        # A daemon, so that quitting never waits for Google. The games stay queued.
        Thread(target=self._run, daemon=True).start()

    def wake(self) -> None:
        self._news.set()

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def send_all(self) -> None:
        """Return once nothing is waiting, or on a failure that needs fixing."""
        self._listed.clear()
        try:
            retry = retrying(sleep=self._rest)
            while retry(self._send_a_batch):
                pass
        except (Permanent, OSError) as error:
            self.problem, self.needs_fixing, self._receiver = describe(error), True, None

    def _run(self) -> None:
        while not self._stopped:
            self.send_all()
            self._rest(_SECONDS_BETWEEN_ROUNDS)

    def _rest(self, seconds: float) -> None:
        self._news.wait(seconds)
        self._news.clear()
        self._listed.clear()

    def _send_a_batch(self) -> bool:
        """Say whether there was one."""
        people = {} if self._stopped else self._consenting()
        for person in people:
            outbox = self._outboxes.setdefault(person, Outbox(self.destination.name, person))
            # A long backlog is listed once, and not again for each batch.
            if person not in self._listed:
                self._listed.add(person)
                outbox.look_for_games()
            outbox.read_log()
            self._count(person)
        for person in sorted(people):
            if (outbox := self._outboxes[person]).waiting:
                batch = outbox.next_batch(people[person])
                if batch and not self._stopped and person in self._consenting():
                    self._send(outbox, batch)
                return True
        self.problem, self.needs_fixing = "", False
        return False

    def _count(self, person: str) -> None:
        outbox = self._outboxes[person]
        waiting, held_back = outbox.postponed | outbox.waiting.keys(), outbox.held_back.values()
        self.tallies[person] = Tally(
            len(outbox.sent), len(waiting), tuple(held_back), len(outbox.postponed)
        )

    def _send(self, outbox: Outbox, batch: dict[str, Row]) -> None:
        try:
            self._receiver = self._receiver or self.destination.connect()
            receipt = self._receiver.send(list(batch.values()))
            stored, refused = receipt.stored, receipt.refused
            outbox.note_sent([name for name, row in batch.items() if row[0] in stored])
            for name, row in batch.items():
                if row[0] not in refused or name not in outbox.waiting:
                    continue
                if is_in_a_maze(row) and not receipt.takes_mazes:
                    outbox.postpone(name)
                else:
                    outbox.hold_back(name, refused[str(row[0])])
            if any(row[0] not in stored and row[0] not in refused for row in batch.values()):
                raise Temporary("the sheet did not acknowledge every game")
        except Temporary as error:
            self.problem, self.needs_fixing = str(error), False
            raise
        self.problem, self.needs_fixing = "", False
