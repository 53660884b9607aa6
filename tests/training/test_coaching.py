import json
from dataclasses import replace

import numpy as np
import pytest

from data.formats.step_table import write_table
from data.games import AI, RESCUE, Game, Identity
from data.people import by_person
from data.reading import Reading
from models.hindsight import are_safe, got_out
from models.scripted import Greedy
from snake_engine.rules import Rules
from tests.helpers import as_if_played, rescue_of
from training.imitation.coaching import RESCUE_MOVES, Trouble
from training.imitation.run import fit, imitate, learn
from training.imitation.settings import preset
from training.tournament.contest import run_tournament

CLONE = replace(preset("clone"), held_out=0, games=60)
ADA = Identity(player="Ada", player_id="p1", source=RESCUE)


def steered(coach, trouble):
    boards, actions = trouble.position(RESCUE), []
    while not trouble.has_ended(boards)[0]:
        actions.append(int(coach.act(boards)[0]))
        boards.step(actions[-1:])
    return trouble.rescue(replace(ADA, game_id=f"r{trouble.seed}"), actions)


class Straight:
    name = "straight"

    def act(self, boards):
        return boards.state["heading"].copy()


class Circling:
    name = "circling"

    def act(self, boards):
        return boards.directions(np.zeros(len(boards), int))


@pytest.fixture
def games():
    return as_if_played(3, "10x10")


def test_a_crash_is_rewound_to_a_little_before_the_last_way_out():
    trouble = Trouble.of(Straight(), Rules(16, 16), 1)
    assert trouble.takeover == len(trouble.game) - 4
    assert are_safe(trouble.position(AI))[0]
    assert (trouble.escapes(Straight()), trouble.escapes(Greedy())) == (0, 100)
    rescue = steered(Greedy(), trouble)
    assert got_out(rescue) and len(rescue) == trouble.takeover + RESCUE_MOVES
    assert not got_out(steered(Straight(), trouble))
    assert trouble.from_move(2).takeover == 2 and trouble.from_move(999) == trouble


def test_a_starving_clone_is_out_only_once_it_has_eaten():
    trouble = Trouble.of(Circling(), Rules(30, 30), 2)
    assert trouble.is_starving and trouble.escapes(Circling()) == 0
    assert steered(Greedy(), trouble).score > trouble.game.score


def test_a_snake_that_is_alive_but_trapped_has_not_got_out():
    troubles = (Trouble.of(Greedy(), Rules(10, 10), seed) for seed in range(30))
    trouble = next(each for each in troubles if len(each.game) - each.takeover > 8)
    all_but_the_crash = trouble.game.steps["action"][trouble.takeover : -1].tolist()
    rescue = trouble.rescue(ADA, all_but_the_crash)
    assert rescue.ending == "unfinished" and not got_out(rescue)


def test_only_a_persons_own_moves_in_rescues_that_got_out_are_learned(games):
    def actions_learned(rescues, settings=CLONE):
        return fit(settings, Reading(games, rescues)).trained.examples.actions.tolist()

    good = rescue_of(games[0], takeover=20)
    crash = rescue_of(games[1], seed=1, takeover=len(games[1]) - 5)
    strangers = replace(good, identity=replace(good.identity, player_id="p2"))
    own_moves = np.arange(20, 35)
    turns = good.boards(own_moves).turns(good.steps["action"][own_moves]).tolist()
    plain = actions_learned([])
    assert actions_learned([good, crash, strangers]) == plain + turns * CLONE.rescue_repeats
    assert actions_learned([good], replace(CLONE, rescues=False)) == plain
    twin = replace(preset("twin"), match_score=False, held_out=0)
    assert actions_learned([good], twin) == actions_learned([], twin)


def test_coaching_raises_the_score_and_the_report_says_by_how_much(games, tmp_path):
    first_moves = [
        Game.from_actions(games[0].identity, games[0].rules, 0, games[0].steps["action"][:30])
    ]
    reading = Reading(first_moves)
    for seed in range(8):
        pupil = fit(CLONE, reading).trained.clone.player()
        reading.rescues.append(steered(Greedy(), Trouble.of(pupil, games[0].rules, seed)))
    write_table(table := tmp_path / "games.csv", reading.records)
    said, out = [], tmp_path / "figures.json"
    figures = imitate(replace(CLONE, data=(table,), json=out, draw=False), said.append)
    coached, alone = figures.coached, learn(CLONE, Reading(first_moves))
    assert coached.without.scores == alone.clone.scores.summary().scores
    assert coached.gain > coached.margin > 0
    assert figures.teachers == alone.teachers.scores.summary()
    assert figures.habits.teachers == alone.teachers.habits
    assert figures.taught_by == f"1 human game and {coached.rescues} rescues (Ada)"
    assert any(coached.verdict in line for line in said) and "more than luck" in coached.verdict
    assert json.loads(out.read_text())["coached"]["moves"] == coached.moves


def test_a_tournament_gives_each_clone_its_own_persons_rescues(games):
    people = by_person(games + as_if_played(3, "10x10", "Bo", "p2"))
    settings = replace(CLONE, board="10x10", games=2)
    results, _ = run_tournament(
        people, settings, rescues=[rescue_of(games[0])], class_model=Greedy()
    )
    moves = {each.name: each.moves_learned for each in results.standings}
    assert moves["Ada"] - moves["Bo"] == RESCUE_MOVES * CLONE.rescue_repeats
