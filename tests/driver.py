import time

import pygame

from app.play.steering import DIRECTION_KEYS
from app.screens.boards.picker import Picker
from app.screens.common.loading import Loading
from app.screens.common.screen import TwoLists
from app.screens.common.working import Working
from app.screens.menu import Menu
from app.screens.settings.consent import Consent
from app.screens.train.train import Train
from app.services.settings.consents import Consents
from app.services.settings.options import BOARD, SPEED, Options
from app.services.settings.people import People
from app.services.settings.scores import Scores
from app.services.settings.speeds import moves_a_second
from app.services.settings.store import SettingsStore
from app.widgets.buttons import button_areas
from app.window import Window
from data.reading import read_games
from data.recorder import Recorder
from models.scripted import Greedy
from plumbing.home import games_folder
from tests.helpers import as_if_played
from tests.legibility import faults_in

KEY_FOR = {direction: key for key, direction in DIRECTION_KEYS.items()}


class Preferences:
    """The settings, as another window would read and change them."""

    def __init__(self):
        self.store = SettingsStore()
        self.options, self.people = Options(self.store), People(self.store)
        self.scores, self.consents = Scores(self.store), Consents(self.store)

    @property
    def best_score(self):
        return self.people.present.best(self.options[BOARD], self.options[SPEED])


class Driver:
    """Drives the real window with events and a pretend clock."""

    def __init__(self, newcomer=False):
        self.window = Window()
        self.checks_text, self._checked = False, set()
        self.context = self.window.context
        if not newcomer:
            self.context.people.note_name_asked()
        self.window.frame([], 0)

    @property
    def screen(self):
        return self.window.screens[-1]

    @property
    def surface(self):
        return self.window.window.get_surface()

    @property
    def form(self):
        return self.screen.form

    def titles(self):
        forms = self.screen.forms if isinstance(self.screen, TwoLists) else [self.form]
        return [item.title for form in forms for item in form.items]

    def send(self, kind, **details):
        self.window.frame([pygame.Event(kind, **details)], 0)

    def press(self, *keys):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, mod=0, unicode="")

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def click(self, spot):
        self.send(pygame.MOUSEMOTION, pos=spot, rel=(1, 1), buttons=(0, 0, 0))
        for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
            self.send(kind, button=pygame.BUTTON_LEFT, pos=spot)

    def click_button(self, text):
        shown, hidden = self.window.buttons()
        button = next(each for each in shown + hidden if each.text.startswith(text))
        if button in shown:
            self.click(button_areas(shown, self.surface)[shown.index(button)].center)
        else:
            self.click_button("More")
            self.choose(button.text)
        self.settle()

    def click_row(self, title):
        self.wait_until(lambda: title in self.titles())
        for form in self.screen.forms if isinstance(self.screen, TwoLists) else [self.form]:
            if title in (titles := [item.title for item in form.items]):
                self.click(form.row_area(titles.index(title)).center)
        self.settle()

    def drop(self, *files):
        for file in files:
            self.send(pygame.DROPFILE, file=str(file))
        self.send(pygame.DROPCOMPLETE)
        self.settle()

    def wait_moves(self, moves):
        for _ in range(moves):
            self.window.frame([], 1.001 / moves_a_second("Normal", 0))

    def wait_until(self, condition, frames=True):
        deadline = time.monotonic() + 90
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)
            if frames:
                self.window.frame([], 0.1)

    def settle(self):
        def is_waiting():
            return isinstance(self.screen, Loading | Working) or getattr(
                self.screen, "training", None
            )

        self.wait_until(lambda: not is_waiting())
        if self.checks_text:
            self.check_text()

    def check_text(self):
        """Once for each kind of screen and heading."""
        screen = self.screen
        kind = type(screen), repr(getattr(screen, "heading", tuple)())
        if kind not in self._checked:
            self._checked.add(kind)
            assert not faults_in(self.window), kind

    def select(self, title):
        """Move to a row with the arrow keys. From the menu, it looks for an AI one level down."""
        if (
            isinstance(self.screen, Menu)
            and title.startswith("AI: ")
            and title not in self.titles()
        ):
            self.choose("More AIs")
        self.wait_until(lambda: title in self.titles())
        if isinstance(self.screen, TwoLists):
            left = title in [item.title for item in self.screen.forms[0].items]
            if left == bool(self.screen.side):
                arrow = pygame.K_LEFT if left else pygame.K_RIGHT
                self.press(pygame.K_TAB if isinstance(self.screen, Train) else arrow)
        if isinstance(self.screen, Consent) and not self.screen.has_selection:
            self.press(pygame.K_DOWN)
        while self.form.items[self.form.index].title != title:
            self.press(pygame.K_DOWN)
        return self.form.items[self.form.index]

    def choose(self, *titles):
        for title in titles:
            if title in self.offers() and (
                title == "Who's playing?" or not hasattr(self.screen, "form")
            ):
                self.click_button(title)
                continue
            self.select(title)
            self.press(pygame.K_RETURN)
            self.settle()

    def pick_board(self, title):
        """In the gallery of boards, which B opens."""
        if not isinstance(self.screen, Picker):
            self.press(pygame.K_b)
        gallery = self.screen.gallery
        while gallery.tiles[gallery.index].title != title:
            self.press(pygame.K_RIGHT)
        self.press(pygame.K_RETURN)

    def steer_to(self, score):
        """Press the keys that the scripted greedy player would."""
        match = self.screen.controllers[0].match
        while match.score < score and not self.screen.over:
            moves = match.moves
            self.press(KEY_FOR[Greedy().act(match.boards)[0]])
            self.wait_moves(int(match.moves == moves))

    def crash(self):
        """Let the snake run on until the card shows."""
        self.wait_until(lambda: self.screen.over)
        self.wait_moves(4)

    def answer(self, text):
        self.screen.field.value = text
        self.press(pygame.K_RETURN)
        self.settle()

    def go_to_menu(self):
        while len(self.window.screens) > 1:
            self.press(pygame.K_ESCAPE)

    def offers(self):
        return [button.text for button in self.screen.buttons()]

    def give_games(self, count, board="8x8"):
        """Put scripted games where the present person's are kept."""
        person = self.context.people.present
        games = as_if_played(count, board, person.name, person.player_id)
        for game in games:
            Recorder().record(game)
        return games


def recorded():
    return read_games([games_folder()]).games if games_folder().exists() else []
