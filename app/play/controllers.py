"""Who moves a snake on the screen: the person at the keys, or an AI."""

from dataclasses import replace
from functools import cache
from typing import override

import numpy as np

from app.context import Context
from app.play.match import Match
from app.play.moments import Moment, would_crash
from app.play.steering import Steering
from app.services.own_clones import moves_lacking, moves_to_learn_from
from app.services.roster import Listed
from app.services.settings.options import RECORDING
from app.services.settings.speeds import moves_a_second
from data.games import HUMAN, RESCUE, Game, Identity, rules_for
from data.summaries import read_history
from models.catalog import find_player
from models.learned import LearnedPlayer
from plumbing.errors import InputError
from snake_engine.boards import Boards
from snake_engine.rules import Direction, Result, Rules
from training.imitation.coaching import Trouble


class HumanController:
    """Keeps the person's moves, and hands the game in once, however it ends."""

    learned, source = None, HUMAN

    def __init__(self, context: Context, mode: str, player_id: str = "") -> None:
        """It is the present person's, unless another is named. It reads their games."""
        self._context, self._mode = context, mode
        person = context.people.find(player_id)
        if not person:
            raise InputError("That person has been deleted.")
        self.player_id, self.name = person.player_id, person.name
        self.look = person.look
        self.moves_to_clone: int | None = None
        """How many they must still make before their first clone. None once they have one."""
        if not person.clones:
            games = read_history(person.player_id).games
            self.moves_to_clone = moves_lacking(game.moves for game in games)
        self._actions: list[int] = []
        self._game: Game | None = None
        self.was_recorded = False
        compile_recording()

    def start(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed = rules, seed
        self.match = Match(self.first_position())
        self.steering = Steering(Direction(self.match.state["heading"]))
        self._speeds: set[str] = set()
        self._may_record, self.is_ready = True, False

    def first_position(self) -> Boards:
        return Boards.start(rules_for(HUMAN, self._rules), [self._seed])

    def record_of(self, identity: Identity, actions: list[int]) -> Game:
        return Game.from_actions(identity, self._rules, self._seed, np.array(actions))

    @property
    def has_ended(self) -> bool:
        return self.match.over

    @property
    def slowest_speed(self) -> str:
        """The one that the game's score counts for. Empty before the first move."""
        paces = {speed: moves_a_second(speed, self.match.score) for speed in sorted(self._speeds)}
        return min(paces, key=paces.__getitem__, default="")

    def steer(self, direction: Direction) -> bool:
        """Says whether it was taken. While they wait for another person, only the last counts."""
        steering = self.steering if self.match.moves else Steering(Direction.RIGHT)
        if taken := steering.press(direction):
            self.steering = steering
        return taken

    def move(self, glide: float, speed: str) -> None:
        if not self._actions:
            self._identity = Identity(
                player=self.name, player_id=self.player_id, source=self.source, play_mode=self._mode
            )
        self._may_record &= self._context.options[RECORDING]
        self._speeds.add(speed)
        self._actions.append(self.steering.next_move())
        was_in_danger = would_crash(self.match.boards)
        self.match.move(self._actions[-1], glide=glide)
        if was_in_danger and self.match.result == Result.MOVE and self.match.state["hunger"] > 1:
            self.match.cheer(Moment.NEAR_MISS)  # Not after a meal by the wall: that was the plan.
            self._context.sound(Moment.NEAR_MISS)
        if self.has_ended:
            self.finish()

    def finish(self) -> None:
        if actions := self._actions:
            self._actions = []
            speed = "mixed" if len(self._speeds) > 1 else self.slowest_speed.lower()
            identity = replace(self._identity, play_speed=speed)
            self._game = self.record_of(identity, actions)
            saving = self._context.saving
            self.was_recorded = saving.keep(self._game, self.slowest_speed, self._may_record)
            if self.was_recorded and self.moves_to_clone:
                made = moves_to_learn_from([len(actions)])
                self.moves_to_clone = max(0, self.moves_to_clone - made)

    def take_game(self) -> Game | None:
        """The last one that ended, once."""
        game, self._game = self._game, None
        return game


class Rescuer(HumanController):
    """A person who takes over from their clone."""

    source = RESCUE

    def __init__(self, context: Context, trouble: Trouble) -> None:
        super().__init__(context, RESCUE)
        self._trouble, self.moves_to_clone = trouble, None

    @override
    def first_position(self) -> Boards:
        return self._trouble.position(RESCUE)

    @override
    def record_of(self, identity: Identity, actions: list[int]) -> Game:
        return self._trouble.rescue(identity, actions)

    @property
    @override
    def has_ended(self) -> bool:
        return bool(self._trouble.has_ended(self.match.boards)[0])

    @override
    def finish(self) -> None:
        """One that is broken off is dropped, since it may have stopped short of the danger."""
        if self._actions and not self.has_ended:
            self._actions = []
        super().finish()


class AiController:
    """Its games are not recorded: the games folder is for people's."""

    def __init__(self, context: Context, listed: Listed) -> None:
        self._player = find_player(listed.key)
        self.learned = self._player if isinstance(self._player, LearnedPlayer) else None
        self.name, self.look = listed.title, context.roster.look_of(listed)
        if self.learned and self.learned.card.assisted:
            self.name += " (assisted)"
        self.start(context.rules, 0)
        self.move(1, "")  # Compiles the remaining kernels while the loading screen still shows.

    def start(self, rules: Rules, seed: int) -> None:
        self.match = Match(Boards.start(rules, [seed]))

    def move(self, glide: float, speed: str) -> None:
        self.match.move(int(self._player.act(self.match.boards)[0]), glide=glide)


Controller = HumanController | AiController


@cache
def compile_recording() -> None:
    """Run every kernel that a person's game needs, so that none compiles in the middle of one."""
    Game.from_actions(Identity(), Rules(), 0, np.array([Direction.UP]))
    Boards.start(Rules(), [0]).step([Direction.UP])
