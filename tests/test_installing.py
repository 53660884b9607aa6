"""run.py, and the choices that a desktop build makes."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import run
from desktop import visual_cpp


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The commands that run.py gives. Any that holds the word `calls.failing` fails."""

    class Calls(list):
        failing, version = None, ""

    def call(line, **_):
        calls.append(line)
        if calls.failing in line:
            return 1
        if "venv" in line:
            shutil.rmtree(run.VENV, ignore_errors=True)
            run.VENV.mkdir()
            calls.version = line[line.index("--python") + 1]
        return 0

    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "UV", tmp_path / "uv")
    monkeypatch.setattr(run, "install_uv", run.UV.touch)
    monkeypatch.setattr(run, "venv_version", lambda: calls.version)
    monkeypatch.setattr("subprocess.call", call)
    return (calls := Calls())


def test_set_up_takes_the_tested_wheels_and_compiles_and_happens_once(calls, capsys):
    for _ in range(2):
        run.install("game", ".")
        run.compile_kernels()
    _, pip, compiling = calls
    assert {"--only-binary=:all:", "requirements.txt"} <= {*pip} and compiling[-1] == "compile"
    assert capsys.readouterr().out.count("Compiling") == 1


def test_an_environment_of_another_python_is_replaced(calls):
    run.install("game", ".")
    calls.version = "3.11"
    run.install("game", ".")
    assert calls.version == run.VERSION and ["pip" in line for line in calls] == [False, True] * 2


@pytest.mark.parametrize(
    ("failing", "cause"), [("venv", f"Python {run.VERSION} could not"), ("pip", "the libraries")]
)
def test_a_failed_set_up_names_its_cause_and_is_tried_again(calls, failing, cause):
    calls.failing = failing
    with pytest.raises(SystemExit, match=cause):
        run.install("game", ".")
    calls.failing, tried = None, len(calls)
    run.install("game", ".")
    assert "pip" in calls[-1] and len(calls) > tried


def test_a_failed_update_keeps_the_environment(calls):
    run.install("game", ".")
    calls.failing = "pip"
    with pytest.raises(SystemExit):
        run.install("test suite", ".")
    assert [*run.VENV.glob("installed-game-*")]


def test_the_environments_python_is_asked_for_its_version(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    assert run.venv_version() == f"{sys.version_info.major}.{sys.version_info.minor}"
    monkeypatch.setattr(run, "PYTHON", tmp_path / "gone")
    assert run.venv_version() == ""


def test_the_package_asks_for_the_same_python_and_every_library_is_pinned():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == f"=={run.VERSION}.*"
    text = (run.ROOT / "requirements.txt").read_text(encoding="utf-8")
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", text, re.MULTILINE))
    extras = project["optional-dependencies"]
    for wanted in map(Requirement, project["dependencies"] + extras["torch"] + extras["dev"]):
        assert pins[wanted.name] in wanted.specifier
    assert "://" not in text


@pytest.mark.parametrize("category", ["DeprecationWarning", "FutureWarning"])
def test_a_deprecated_call_fails_here_and_in_a_process_that_a_test_starts(category):
    call = f"import warnings; warnings.warn('soon gone', {category})"
    with pytest.raises(Warning, match="soon gone"):
        exec(call)
    assert subprocess.run([sys.executable, "-c", call], capture_output=True).returncode == 1


def test_a_windows_build_takes_the_newest_runtime_or_stops(tmp_path, monkeypatch):
    for folder in "python", "System32":
        (tmp_path / folder).mkdir()
        for name in "msvcp140.dll", "vcruntime140_1.dll":
            (tmp_path / folder / name).touch()
    versions = {"python": (14, 29), "System32": (14, 44)}
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "python"))
    monkeypatch.setenv("SYSTEMROOT", str(tmp_path))
    monkeypatch.setattr(visual_cpp, "version_of", lambda path: versions[path.parent.name])
    found = [(name, "old/x.dll", "BINARY") for name in ("MSVCP140.dll", "a/msvcp140.dll", "b.dll")]
    chosen = {
        name: Path(source).parent.name for name, source, _ in visual_cpp.with_newest_runtime(found)
    }
    parts = "msvcp140.dll", "a/msvcp140.dll", "vcruntime140_1.dll"
    assert chosen == dict.fromkeys(parts, "System32") | {"b.dll": "old"}
    versions["System32"] = 14, 36
    with pytest.raises(SystemExit, match="Redistributable"):
        visual_cpp.with_newest_runtime(found)
