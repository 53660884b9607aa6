import ast
import graphlib
import os
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest

from app.__main__ import COMMANDS, main
from data.__main__ import COMMANDS as DATA_COMMANDS
from data.formats.step_table import write_table
from models.catalog import find_player
from snake_engine.observations import OBSERVATIONS
from tests.helpers import as_if_played

ROOT = Path(__file__).parent.parent
LAYERS = ["snake_engine", "plumbing", "data", "models", "training", "copyhead", "app"]


def run(monkeypatch, line):
    monkeypatch.setattr(sys, "argv", ["copyhead", *line.split()])
    with pytest.raises(SystemExit) as stopped:
        main()
    return stopped.value.code


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "no command 'dance'"),
        ("compare", "PLAYER"),
        ("compare nobody", "no player or model file 'nobody'"),
        ("compare greedy --games 0", "--games must be at least 1"),
        ("compare greedy --games many", "--games"),
        ("compare greedy --board 99x99", "from 6 to 64"),
        ("compare greedy --board big", "looks like 16x16"),
        ("compare greedy --seed -1", "--seed must be at least 0"),
        ("compare greedy --hunger 0", "needs --max-steps"),
        ("compare greedy --log .", "cannot be written"),
        ("compare cycle --board 7x7", "no Hamiltonian cycle"),
        (
            "imitation --data missing.csv",
            "missing.csv: No such file" if sys.platform != "win32" else "missing.csv: ",
        ),
        ("imitation --data .", "no game could be read"),
        ("imitation --data . --teacher dqn", "not both"),
        ("imitation --history 3", "is for --model cnn"),
        ("imitation --no-draw --report a.png", "not both"),
        ("imitation --dagger-rounds 2", "need --teacher"),
        ("imitation --preset twin --view flooded", "add --no-match-score"),
        ("imitation --preset twin --temperature 0", "add --no-match-score"),
        ("imitation --view fixed --straight-weight 0.5", "faces the heading"),
        ("imitation --player Ada", "no recorded games yet"),
        ("data", "a command is needed"),
        ("data summary", "no recorded games yet"),
        ("data export .", "--out FILE.csv is needed"),
        ("data pull", "give a link"),
        ("data check https://example.com/exec", "neither a collector"),
        ("dqn --minutes 1 --steps 5", "only one of"),
        ("dqn --minutes nan", "--minutes must be"),
        ("dqn --run ../elsewhere", "letters, digits"),
        ("dqn --run dqn", "built-in player's name"),
        ("dqn --run Greedy", "built-in player's name"),
        ("dqn --minuts 1", "Unrecognized options: --minuts"),
        ("dqn --observation sonar", "--observation takes board, "),
        ("dqn --reward fame", "--reward takes shaped, events"),
        ("gif greedy --out a.mp4", "ends in .gif"),
        ("compare greedy --plot a.jpg", "ends in .png"),
        ("dqn --start-from /no/such/run --warm-up 0", "takes a run or a DQN's model"),
        ("dqn --resume --seeds 2", "needs the --run NAME"),
        ("dqn --seeds 2 --out a.onnx", "--out names one file"),
        ("dqn --network conv --observation features", "features has none"),
        ("dqn --observation absent:code", "No module named 'absent'"),
        ("curves", "at least one RUN"),
        ("curves nothing", "no run 'nothing'"),
        ("dqn --hidden", "--hidden needs at least one value"),
        ("imitation --data", "--data needs at least one value"),
        ("imitation --model svm", "--model takes rf, "),
        ("gif greedy --size 5", "--size must be at least"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(monkeypatch, tmp_path, line, cause):
    monkeypatch.chdir(tmp_path)
    message = run(monkeypatch, line)
    assert message.startswith("error: ") and cause in message and "\n" not in message
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize("command", [*COMMANDS, *(f"data {name}" for name in DATA_COMMANDS)])
def test_every_command_has_help(monkeypatch, capsys, command):
    assert run(monkeypatch, f"{command} --help") == 0
    assert capsys.readouterr().out.startswith(f"usage: copyhead {command} ")


WITHOUT_TORCH = """
import sys
from importlib.machinery import PathFinder
find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find(name, *rest)
import app.window
from app.__main__ import dispatch, main
dispatch("compare dqn cnn --games 1 --board 6x6".split())
dispatch("imitation --games 2 --teacher-games 3 --board 6x6".split())
sys.argv[1:] = ["dqn"]
main()
"""


def test_only_training_a_network_needs_torch():
    done = subprocess.run([sys.executable, "-c", WITHOUT_TORCH], capture_output=True, text=True)
    assert "It is in the menu" in done.stdout
    assert done.returncode == 1 and done.stderr.startswith("error: training a DQN needs PyTorch")


def imports():
    """What each of our modules imports, wherever in the file it does so."""
    paths = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    found = {name.removesuffix(".__init__"): set() for name in names}
    for path, imported in zip(paths, found.values(), strict=True):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                imported |= {name if name in found else node.module for name in inner}
    return found


def test_imports_point_only_towards_the_engine():
    for module, imported in imports().items():
        layer, packages = module.split(".")[0], {name.split(".")[0] for name in imported}
        assert packages.isdisjoint(LAYERS[LAYERS.index(layer) + 1 :]), module
        assert layer == "app" or "pygame" not in packages, module


def test_no_modules_import_each_other_in_a_circle():
    order = list(graphlib.TopologicalSorter(imports()).static_order())  # Raises, naming a circle.
    assert order.index("snake_engine.boards") < order.index("app.window")


def test_the_examples_in_the_manual_print_what_they_say(capsys):
    page = (ROOT / "docs/library.md").read_text(encoding="utf-8")
    examples = [block.split("```")[0] for block in page.split("```python")[1:]]
    for example in examples:
        exec(example, {})
        assert capsys.readouterr().out == example.rpartition("# ")[2]
    assert len(examples) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs pipes and links")
def test_output_goes_through_a_link_and_never_replaces_a_pipe(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    Path("link").symlink_to("figures.json")
    assert "cannot be written" in run(monkeypatch, "compare random --json pipe")
    assert run(monkeypatch, "compare random --json link") == 0
    assert Path("pipe").is_fifo() and Path("link").is_symlink()
    assert "mean_score" in Path("figures.json").read_text()


def test_help_and_version_import_nothing_slow():
    script = (
        "import sys, app.__main__; print({'numba', 'onnxruntime', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize(
    "line",
    [
        "compare greedy --data . --log",
        "imitation --data . --out",
        "data summary . --json",
        "data export . --out",
    ],
)
def test_no_command_overwrites_the_games_that_it_reads(monkeypatch, tmp_path, line):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "a.csv", as_if_played(1, "16x16"))
    before = (tmp_path / "a.csv").read_bytes()
    assert run(monkeypatch, f"{line} a.csv").startswith(
        ("error: a.csv is one of", "error: a.csv names")
    )
    assert (tmp_path / "a.csv").read_bytes() == before


def test_the_manuals_observation_needs_only_registering(monkeypatch):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    exec(page.split("```python")[1].split("```")[0], module := {})
    monkeypatch.setitem(OBSERVATIONS, "compass", module["COMPASS"])
    small = "--observation compass --board 6x6"
    assert run(monkeypatch, f"dqn {small} --actions directions --steps 1 --check-games 2") == 0
    assert run(monkeypatch, f"imitation {small} --teacher-games 5 --games 2") == 0
    assert {find_player(name).card.observation for name in ("dqn-1", "rf-1")} == {"compass"}
    assert gymnasium.make("Copyhead/Snake-v0", observation="compass").reset()[0].shape == (2,)
