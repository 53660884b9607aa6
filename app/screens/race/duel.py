"""Two people race."""

from functools import partial
from itertools import count

import pygame

from app.context import Context
from app.drawing.banner import Banner, draw_banner
from app.play.controllers import HumanController
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.race.contest import Contest
from app.screens.settings.consent import with_consent
from app.screens.settings.people import ask_nickname
from app.widgets.list_view import Item
from data.games import RACE

_CONTROLS = "Press W, A, S or D, or steer gamepad 1", "Press an arrow key, or steer gamepad 2"


def choose_second_person(context: Context) -> Screen:
    first = context.people.present

    def start(player_id: str) -> Screen:
        duel = partial(Loading, context, partial(Duel, context, player_id))
        return with_consent(context, duel, player_id)

    def welcome(name: str) -> Screen:
        return start(context.people.add(name, to_play=False))

    others = (each for each in context.people.everyone if each.player_id != first.player_id)
    answers = [Item(each.name, partial(start, each.player_id)) for each in others]
    taken = {each.name for each in context.people.everyone}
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
        self.draw_banners(surface, None, self.verdict())
        for person, frame, how in zip(self.people, self.frames, _CONTROLS, strict=True):
            if not self.started:
                waiting = Banner("Ready", "Waiting for the other snake")
                card = waiting if person.is_ready else Banner("Most food wins", how)
                draw_banner(surface, frame, person.match, card)
