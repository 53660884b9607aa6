"""The learning curve: how a clone played when it had only the first of its person's moves."""

from plumbing.progress import OnProgress, part_of
from training.imitation.report import Report
from training.imitation.run import learn

MOVES = 50, 200, 1000, 5000, 20_000


def learning_curve(whole: Report, on_progress: OnProgress) -> list[Report]:
    """The same recipe from ever more moves, and at last `whole`. Each has twice as many or more."""
    sizes = [moves for moves in MOVES if 2 * moves <= whole.found.cleaned.pairs]
    reports = []
    for number, moves in enumerate(sizes):
        settings = whole.settings.changed(moves=moves, board=whole.found.rules.size)
        on_learning = part_of(on_progress, number / len(sizes), (number + 1) / len(sizes))
        reports.append(learn(settings, lambda line: None, on_learning, whole.found.reading))
    return [*reports, whole]
