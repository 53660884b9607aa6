"""Builds the desktop game and its archive in dist/: pyinstaller build.spec

With `-- --without-torch` after that, the game can train neither a CNN nor a DQN.
COPYHEAD_UPLOAD_LINK, if it is set to a collector's link, is baked in.
"""

import argparse
import importlib.metadata
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib.util import find_spec
from pathlib import Path

import pygame
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

ROOT, WORK, DIST = Path(SPECPATH), Path(workpath), Path(DISTPATH)
sys.path.insert(0, str(ROOT))

from app import VERSION
from app.drawing.snake_view import icon
from data.sharing.destination import BAKED_LINK, Destination
from desktop.visual_cpp import with_newest_runtime
from plumbing.errors import InputError
from training import needs

LARGEST_ARCHIVE = 350_000_000
PACKAGES = ("app", "data", "models", "plumbing", "snake_engine", "training")
LEFT_OUT = [
    *("stable_baselines3", "jax", "pandas", "minari", "h5py", "tensorboard", "torch.utils.tensorboard"),
    *("tkinter", "readline", "PIL._avif", "PIL._webp", "pytest", "hypothesis", "mypy", "IPython"),
    *("_pytest", "pygments", "pip", "pydoc_data"),
    *("setuptools", "pkg_resources"),  # PyInstaller would import these at every launch.
]

parser = argparse.ArgumentParser("pyinstaller build.spec --")
parser.add_argument("--without-torch", action="store_true")
WITH_TORCH = not parser.parse_args().without_torch


def anonymous(entry):
    """A tar archive would otherwise carry the builder's user name."""
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def compile_kernels():
    """For any processor, as `desktop/any_processor.py` asks. Two belong to the DQN's trainer."""
    shutil.rmtree(scratch := WORK / "compiling", ignore_errors=True)
    variables = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": scratch, "COPYHEAD_HOME": scratch}
    variables = os.environ | {name: str(value) for name, value in variables.items()}
    variables.pop("NUMBA_CPU_FEATURES", None)
    lines = ["compile"]
    if WITH_TORCH:
        lines.append("dqn --steps 40000 --board 6x6 --check-games 2 --points 1")
    for line in lines:
        command = [sys.executable, "-m", "app", *line.split()]
        subprocess.run(command, cwd=ROOT, env=variables, stdout=subprocess.PIPE, check=True)
    return scratch / "kernels"


def require_cpu_torch():
    advice = "install its CPU build, or add: -- --without-torch"
    if not all(map(find_spec, needs.PACKAGES)):
        sys.exit(f"error: torch or one of its companions is missing: {advice}")
    import torch

    if torch.version.cuda or torch.version.hip:
        sys.exit(f"error: this torch is for graphics cards, and gigabytes large: {advice}")


def torch_licences():
    """In one file, as their own paths are too long for Windows to unpack."""
    parts = (file for file in importlib.metadata.files("torch") if "licenses" in file.parts)
    texts = (f"{file}\n\n".encode() + file.read_binary() for file in parts)
    (path := WORK / "torch-licences.txt").write_bytes(b"\n\n".join(texts))
    return path


def program(name, *, console):
    picture = None if sys.platform == "linux" else str(ICON)
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture)


if WITH_TORCH:
    require_cpu_torch()
else:
    LEFT_OUT += [*needs.PACKAGES, "onnx_ir", "sympy"]
WORK.mkdir(parents=True, exist_ok=True)
pygame.image.save(icon(512), ICON := WORK / "icon.png")  # PyInstaller converts it for each system.
files = [
    (ROOT / "app/assets", "app/assets"),
    (ROOT / "models/shipped", "models/shipped"),
    (ROOT / "data/sharing/collector.gs", "data/sharing"),
    (ROOT / "LICENSE", "."),
    (ICON, "."),
    (compile_kernels(), "snake_engine/kernels"),
    # The licences of the libraries inside.
    *copy_metadata("copyhead", recursive=True)[1:],
]
if WITH_TORCH:
    for package in needs.PACKAGES:
        files += [each for each in copy_metadata(package, recursive=True) if "torch" not in each[1]]
    files.append((torch_licences(), "."))

if link := os.environ.get("COPYHEAD_UPLOAD_LINK"):
    try:
        destination = Destination.parse(link)
    except InputError as error:
        sys.exit(f"error: COPYHEAD_UPLOAD_LINK: {error}")
    if destination.is_sheet:
        sys.exit("error: a sheet's own link needs a key, and no build holds one: use a collector's")
    (WORK / BAKED_LINK.name).write_text(destination.link, encoding="utf-8")
    files.append((WORK / BAKED_LINK.name, "data/sharing"))

found = Analysis(
    [str(ROOT / "app/__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), folder) for source, folder in files],
    # Commands are imported by name.
    hiddenimports=[module for package in PACKAGES for module in collect_submodules(package)],
    excludes=LEFT_OUT,
    hookspath=[str(ROOT / "desktop")],
    runtime_hooks=[str(ROOT / "desktop/any_processor.py")],
    # Kernels are found by their source, tyro reads each flag's help from it, and onnxscript makes
    # its operators of it.
    module_collection_mode=dict.fromkeys(PACKAGES, "pyz+py") | {"onnxscript": "py"},
)

code = PYZ(found.pure)
programs = [program("copyhead", console=False)]
# Every Linux has these, and an older copy would break its graphics drivers.
binaries = [each for each in found.binaries if not each[0].startswith(("libstdc++.", "libgcc_s."))]
if sys.platform == "win32":  # There, a program either always opens a console or never prints.
    programs.append(program("copyhead-console", console=True))
    binaries = with_newest_runtime(binaries)
folder = COLLECT(*programs, binaries, found.datas, name="Copyhead")
product = "Copyhead"
if sys.platform == "darwin":
    product = "Copyhead.app"
    BUNDLE(
        folder,
        name=product,
        icon=str(ICON),
        version=VERSION,
        bundle_identifier="org.copyhead.Copyhead",
        info_plist={"NSHighResolutionCapable": True},
    )

edition = "" if WITH_TORCH else "-without-torch"
archive = DIST / f"Copyhead-{VERSION}-{platform.system()}-{platform.machine()}{edition}"
if sys.platform == "win32":
    archive = Path(shutil.make_archive(str(archive), "zip", DIST, product))
else:  # A tar archive keeps the links and the permissions that Linux and macOS need.
    with tarfile.open(archive := Path(f"{archive}.tar.xz"), "w:xz", preset=2) as tar:
        tar.add(DIST / product, product, filter=anonymous)
print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")
if archive.stat().st_size > LARGEST_ARCHIVE:
    sys.exit(f"error: the archive is over {LARGEST_ARCHIVE // 10**6} MB")
