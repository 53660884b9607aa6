"""run.py, and the choices that a desktop build makes."""

import sys
from pathlib import Path

import pytest

import run
from desktop import visual_cpp


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The commands that run.py gives. Each ends with `calls.status`."""

    class Calls(list):
        status = 0

    def create():
        run.PYTHON.parent.mkdir(parents=True)
        run.PYTHON.touch()

    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", run.VENV / "bin" / "python")
    monkeypatch.setattr(run, "create_venv", create)
    monkeypatch.setattr("subprocess.call", lambda line, **_: calls.append(line) or calls.status)
    return (calls := Calls())


def test_set_up_takes_wheels_and_compiles_and_happens_once(calls, capsys):
    for _ in range(2):
        run.install("game", ".")
        run.compile_kernels()
    pip, compiling = calls
    assert "--only-binary=:all:" in pip and compiling[-1] == "compile"
    assert capsys.readouterr().out.count("Compiling") == 1


@pytest.mark.parametrize(("minor", "cause"), [(14, "its reason is above"), (15, "3.15 is too new")])
def test_a_failed_set_up_names_its_cause_and_leaves_nothing(calls, monkeypatch, minor, cause):
    calls.status = 1
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=cause):
        patch.setattr(sys, "version_info", (3, minor, 0))
        run.install("game", ".")
    assert not run.VENV.exists()


def test_a_failed_update_keeps_the_environment(calls):
    run.install("game", ".")
    calls.status = 1
    with pytest.raises(SystemExit):
        run.install("test suite", ".")
    assert run.PYTHON.exists()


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
