"""Two people race."""

from functools import partial
from itertools import count

import pygame

from app.context import Context
from app.drawing.card import Card, draw_card
from app.play.controllers import HumanController
from app.screens.consent import with_consent
from app.screens.contest import Contest
from app.screens.dialogs import Choice
from app.screens.loading import Loading
from app.screens.people import ask_nickname
from app.screens.screen import Screen
from app.widgets.list_view import Item
from data.games import RACE

_CONTROLS = "Press W, A, S or D, or steer gamepad 1", "Press an arrow key, or steer gamepad 2"


def choose_second_person(context: Context) -> Screen:
    preferences, first = context.preferences, context.preferences.person

    def start(player_id: str) -> Screen:
        duel = partial(Loading, context, partial(Duel, context, player_id))
        return with_consent(context, duel, player_id)

    def welcome(name: str) -> Screen:
        return start(preferences.add_person(name, to_play=False))

    others = (each for each in preferences.people if each.player_id != first.player_id)
    answers = [Item(each.name, partial(start, each.player_id)) for each in others]
    taken = {each.name for each in preferences.people}
    unnamed = next(name for number in count(2) if (name := f"Player {number}") not in taken)
    ask = partial(ask_nickname, context, welcome, "", partial(welcome, unnamed), "Their nickname")
    answers.append(Item("Someone new", ask))
    detail = "Each game is kept under its own player's nickname."
    return Choice(context, f"Who is racing {first.name}?", detail, answers)


class Duel(Contest):
    def __init__(self, context: Context, second_id: str) -> None:
        people = HumanController(context, RACE), HumanController(context, RACE, second_id)
        super().__init__(context, people)

    def draw(self, surface: pygame.Surface) -> None:
        self.draw_boards(surface)
        self.draw_cards(surface, None, self.verdict())
        for person, frame, how in zip(self.people, self.frames, _CONTROLS, strict=True):
            if not self.started:
                waiting = Card("Ready", "Waiting for the other snake")
                card = waiting if person.is_ready else Card("Most food wins", how)
                draw_card(surface, frame, person.match, card)
