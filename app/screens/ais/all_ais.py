"""Every AI, grouped by what taught it."""

import pygame

from app.drawing import theme
from app.screens.ais.model import about_model
from app.screens.ais.watch import start_watching
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.screens.train.train import train_on_own_games
from app.services.lab.plans import Learner
from app.services.roster import Listed
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from models.model_file import Teacher

_IMITATORS = {"rf": (Learner.FOREST, "Forest: none yet"), "cnn": (Learner.CNN, "CNN: none yet")}
_GROUPS = {
    Teacher.PEOPLE: "Taught by people",
    Teacher.PEOPLE_AND_REWARDS: "Taught by people, then by rewards",
    Teacher.REWARDS: "Taught by rewards",
    Teacher.AI: "Taught by another AI",
    Teacher.OTHER: "Others",
}


def row_for_ai(screen: Screen, model: Listed) -> Item:
    context = screen.context
    return Item(
        f"AI: {model.title}",
        screen.opener(start_watching, context, model),
        model.about,
        model.record,
        group=_GROUPS[model.teacher],
        look=context.roster.look_of(model),
        more=screen.opener(about_model, context, model),
    )


def options_button(item: Item | None) -> list[Button]:
    keys = pygame.K_m, pygame.K_DELETE
    return [Button("M", "Options", keys, item.more)] if item and item.more else []


class AllAis(ListScreen):
    """It notices models that are trained while it is open."""

    enter_text = "Watch"

    def update(self, seconds: float) -> None:
        self.context.roster.keep_fresh(seconds)

    def heading(self) -> tuple[str, str]:
        return "AIs", "Drop a friend's AI here to add it, or a table of games to train one."

    def items(self) -> list[Item]:
        """Until people have taught a kind, its place says how."""
        context, items = self.context, []
        for teacher, group in _GROUPS.items():
            alike = [each for each in context.roster.models if each.teacher is teacher]
            items += [row_for_ai(self, each) for each in alike]
            for kind, (learner, title) in _IMITATORS.items():
                if teacher is Teacher.PEOPLE and kind not in (each.kind for each in alike):
                    how = "Play a few games, then choose this to train one on them"
                    train = self.opener(train_on_own_games, context, learner)
                    items.append(Item(title, train, how, group=group))
        return items

    def more_buttons(self) -> list[Button]:
        return options_button(self.form.selected)

    def draw(self, surface: pygame.Surface) -> None:
        area = theme.column(surface, top=120, width=940)
        draw_heading(surface, area, *self.heading())
        self.form.draw(surface, area, self.items())
