"""Some network disks refuse fsync, or locks."""

import errno
import os
from unittest.mock import patch

import pytest

from app.services.settings.options import SPEED
from data.classes.gathering import Gathering
from plumbing.errors import InputError
from tests.data.test_shared_folder import class_with_a_folder
from tests.data.test_uploading import record, upload
from tests.driver import Preferences
from tests.helpers import as_if_played
from training.dqn.config import Config
from training.dqn.run_folder import RunFolder

fcntl = pytest.importorskip("fcntl")


def test_games_are_sent_settings_are_saved_and_a_run_is_held(tmp_path, home):
    home.mkdir()
    (left_behind := home / ".settings.lock.soft").write_text("1\nanother-computer\n")
    os.utime(left_behind, (1e9, 1e9))
    with (
        patch.object(os, "fsync", side_effect=OSError(errno.ENOTSUP, "Not supported")),
        patch.object(fcntl, "flock", side_effect=OSError(errno.ENOLCK, "No locks available")),
    ):
        Preferences().options.set(SPEED, "Fast")
        classroom, _ = class_with_a_folder(tmp_path)
        classroom.change(lambda own: own.guesses.append(True))
        record(as_if_played(2))
        upload(classroom.invitation.link, None)
        Gathering(classroom).collect()
        with RunFolder.create(Config()) as run, pytest.raises(InputError, match="still running"):
            run.held().__enter__()
        with run.held():
            assert Preferences().options[SPEED] == "Fast" and len(classroom.games().games) == 2
