"""A DQN that trains in another process, and its latest network, ready to play."""

from concurrent.futures import Future
from functools import partial

from app.services.jobs import Job
from app.services.threads import in_thread
from app.services.training import DqnUpdate
from models.learned import LearnedPlayer
from models.model_file import card_in
from training.dqn.progress import Outcome


class LiveDqn:
    def __init__(self, job: Job[Outcome, DqnUpdate]) -> None:
        self.job = job
        self.latest: DqnUpdate | None = None
        self.player: LearnedPlayer | None = None
        self._loading: Future[LearnedPlayer] | None = None

    @property
    def outcome(self) -> Outcome | None:
        return self.job.result if self.job.has_result else None

    def update(self) -> None:
        for update in self.job.poll():
            self.latest = update
            # The first network's blunders are shown, however long its kernels take to compile.
            if self.player or not self._loading:
                self._loading = in_thread(partial(_player_of, update.model))
        if self._loading and self._loading.done():
            self.player, self._loading = self._loading.result(), None


def _player_of(model: bytes) -> LearnedPlayer:
    return LearnedPlayer.tried("dqn", model, card_in(model, "dqn"), "The network")
