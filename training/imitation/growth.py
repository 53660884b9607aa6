"""The learning curve: how a clone played when it had only the first of its person's moves."""

from dataclasses import replace

from plumbing.progress import OnProgress, part_of
from training.imitation.report import Report
from training.imitation.run import learn

MOVES = 50, 200, 1000, 5000, 20_000


def learning_curve(whole: Report, on_progress: OnProgress) -> list[Report]:
    """The same recipe from ever more moves, and at last `whole`. Each has twice as many or more."""
    sizes = [moves for moves in MOVES if 2 * moves <= whole.demonstrations.cleaned.pairs]
    reports = []
    for number, moves in enumerate(sizes):
        settings = replace(whole.settings, moves=moves, board=whole.demonstrations.rules.board)
        on_learning = part_of(on_progress, number / len(sizes), (number + 1) / len(sizes))
        reports.append(learn(settings, whole.demonstrations.reading, on_progress=on_learning))
    return [*reports, whole]
