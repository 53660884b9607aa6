"""The services that all screens share."""

from enum import Enum, auto
from functools import partial

from app.play.moments import Moment
from app.play.sounds import Sounds
from app.services.lab.bench import Bench
from app.services.league.members import Members
from app.services.notices import Notices
from app.services.roster import Roster
from app.services.saving import Saving
from app.services.settings.consents import Consents
from app.services.settings.options import BOARD, SOUND, Options
from app.services.settings.people import People
from app.services.settings.scores import Scores
from app.services.settings.store import SettingsStore
from app.services.sharing import Sharing
from app.services.threads import in_thread
from app.services.trial import USUAL_AIS
from data.mazes import keep_maze
from plumbing.files import sweep
from plumbing.home import exports_folder, home
from snake_engine.rules import Rules

_REFRESH_SECONDS = 0.3


class Activity(Enum):
    """Where any screen can send people next. The menu opens it."""

    PLAY = auto()
    RACE = auto()
    DAILY = auto()
    CLONE_ME = auto()
    PROGRESS = auto()


class Context:
    def __init__(self) -> None:
        self.store = SettingsStore()
        self.options, self.people = Options(self.store), People(self.store)
        self.scores, self.consents = Scores(self.store), Consents(self.store)
        self.roster = Roster(self.people)
        self.sharing = Sharing(self.consents, self.people)
        self.league = Members(self.people)
        self.saving = Saving(self.store, self.sharing)
        self.notices, self._sounds = Notices(), Sounds()
        self._bench: tuple[object, Bench] | None = None
        self.maze_testers = set(USUAL_AIS)
        """The keys of the AIs that try a drawn maze."""
        self.pointer = -1, -1
        self.next_activity: Activity | None = None
        self._since_refresh = 0.0
        in_thread(_remove_temporary_files)

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.options[BOARD])

    @property
    def bench(self) -> Bench:
        """The present person's lab. Nothing in it passes to the next, or outlasts anyone."""
        owner = self.people.present.player_id, {each.player_id for each in self.people.everyone}
        if not self._bench or self._bench[0] != owner:
            self._bench = owner, Bench(self.people)
        return self._bench[1]

    @property
    def warning(self) -> str:
        """It stays on the screen for as long as it is true."""
        if self.store.unreadable and not self.saving.recorder.unsaved:
            return "The settings cannot be read, so nothing is recorded or sent. See Settings."
        return self.saving.problem

    def take_board(self, board: str, name: str) -> None:
        """One that a teacher has set. Its maze is kept under the name, to be found again."""
        self.options.set(BOARD, board)
        if (rules := Rules.parse(board)).maze:
            self.notices.try_saving(partial(keep_maze, rules, name))

    def go_to(self, activity: Activity) -> None:
        self.next_activity = activity

    def sound(self, result: int | Moment) -> None:
        if self.options[SOUND]:
            self._sounds.play(result)

    def update(self, seconds: float) -> None:
        self._since_refresh += seconds
        if self._since_refresh > _REFRESH_SECONDS:
            self.store.refresh()
            self.sharing.follow_consents()
            if not self.store.unreadable:
                self.league.update(self.sharing.destinations, self._since_refresh)
            self._since_refresh = 0.0
        self.saving.update(seconds)
        if news := self.sharing.news():
            self.notices.show(news)
        self.notices.update(seconds)


def _remove_temporary_files() -> None:
    sweep(home(), deep=True)
    sweep(exports_folder())
