"""Runs the lessons' activities, by the lab's own functions, to check the guide's answers.

python -m benchmarks.lessons FILE...   each person's first ten games, for lessons 1 and 2
python -m benchmarks.lessons           the DQNs of lesson 3, which need nobody's games
"""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tabulate import tabulate

from app.drawing.ledger import in_words
from app.services.lab import people
from app.services.lab.bench import share_eaten_in_mazes
from app.services.lab.inside import grow_small_tree
from app.services.lab.plans import READY_PAY, DqnPlan, ImitatorPlan, Learner
from app.services.lab.questions import question_for
from app.services.training import for_the_window, imitate, start_run
from data.games import Game
from data.reading import Reading, read_games
from training.imitation.figures import Figures

GAMES = 10


def with_people(games: list[Game]) -> dict[str, str]:
    def forest(lessons: list[Game] = games, **changes: object) -> Figures:
        settings = ImitatorPlan().settings(Learner.FOREST, "").changed(**changes)
        return imitate(settings, Reading(lessons)).figures

    def score(figures: Figures) -> str:
        return f"{figures.evaluation.mean_score:.1f}"

    def accuracies(figures: Figures) -> str:
        return f"{figures.training_accuracy:.0%}, {figures.accuracy:.0%}; {score(figures)}"

    usual, script = forest(), people.script_on(games[0].rules.board)
    own = usual.habits.teachers
    # The habit in which the person and the script differ most, as the worksheet asks.
    habit = max(
        ("turns", "left", "doubles"), key=lambda at: abs((own[at] or 0) - (script.habits[at] or 0))
    )
    mixed = [forest(games + script.records, equal_people=equal) for equal in (False, True)]
    shares = own, script.habits, *(each.habits.clone for each in mixed)
    tree = grow_small_tree(ImitatorPlan(), Reading(games)).tree
    return {
        "the person": f"{usual.teachers.mean_score:.1f}",
        "all moves": score(usual),
        "50 moves": score(forest(moves=50)),
        "crashes learned": score(forest(trim=0, dead_ends=True)),
        "first question": question_for(tree.feature[0], tree.threshold[0]).text,
        "without the food": score(forest(without=("food",))),
        "without danger": score(forest(without=("danger",))),
        "always straight": f"{usual.always_straight_accuracy:.0%}",
        "depth 1": accuracies(forest(depth=1)),
        "depth 6": accuracies(forest(depth=6)),
        "no limit": accuracies(usual),
        "person, script, mixed, equal": f"{habit}: "
        + ", ".join(f"{each[habit]:.0%}" for each in shares),
    }


def with_rewards(title: str, plan: DqnPlan) -> None:
    with ExitStack() as held:
        run = start_run(held, for_the_window(plan.config()))
        run.train()
        outcome = run.conclude()
    scores, in_mazes = outcome.evaluation, share_eaten_in_mazes(outcome.model)
    print(
        f"{title}: score {scores.mean_score:.1f}, wins {scores.win_rate:.0%}, "
        f"mazes {in_mazes:.0%}. {in_words(outcome.paid)}. Endings: {scores.endings}",
        flush=True,
    )


def main(files: list[Path]) -> None:
    os.environ["COPYHEAD_HOME"] = tempfile.mkdtemp()
    if files:
        columns = {file.stem: with_people(read_games([file]).games[:GAMES]) for file in files}
        names = columns[files[0].stem]
        rows = [[name, *(each[name] for each in columns.values())] for name in names]
        print(tabulate(rows, ["", *columns]))
        return
    plan = DqnPlan()
    for ready in READY_PAY:
        plan.pay = ready.value
        with_rewards(ready.title, plan)
    plan.pay = READY_PAY[0].value
    plan.sight.pick("board")
    for board in "12x12", "12x12:random-15":
        plan.board = board
        with_rewards(f"Sees the board, on {plan.board}", plan)


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
