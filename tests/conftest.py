import os
import random
import uuid

import pytest
from hypothesis import HealthCheck, settings
from requests.adapters import HTTPAdapter

from app.commands.compile import main as compile_kernels
from data.sharing import failures
from tests.driver import Driver
from tests.fake_google import FakeGoogle, rerouted

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OMP_NUM_THREADS"] = "1"  # Or two test processes wait on each other's threads.

# Seeded, and without deadlines, since a first call may compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_configure(config):
    os.environ["PYTHONWARNINGS"] = ",".join(config.getini("filterwarnings"))


def pytest_sessionstart(session):
    """Once for all workers. On Windows, compiling in a thread also swaps stdout under a test."""
    if not hasattr(session.config, "workerinput"):
        compile_kernels([])


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real per-user folder."""
    monkeypatch.setenv("COPYHEAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def shared_graphs(tmp_path_factory, monkeypatch):
    """An export takes seconds, and most tests of the DQN have the same few networks."""
    folder = tmp_path_factory.getbasetemp() / "graphs"
    monkeypatch.setattr("training.dqn.graph_cache.graphs_folder", lambda: folder)
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """Games are read in the order of their ids, which decides what a model learns from."""
    bits = random.Random(0).getrandbits
    monkeypatch.setattr(uuid, "uuid4", lambda: uuid.UUID(int=bits(128)))


@pytest.fixture
def person(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)  # Fixes the food.
    person = Driver()
    yield person
    person.window.close()


@pytest.fixture
def google(monkeypatch):
    """Every request goes to a fake on this machine, and waits between tries are short."""
    google = FakeGoogle()
    monkeypatch.setattr(HTTPAdapter, "send", rerouted(google.server_port))
    monkeypatch.setattr(failures, "FIRST_WAIT", 0.005)
    yield google
    google.close()
