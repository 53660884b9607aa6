"""Builds the desktop game and its archive in dist/: pyinstaller build.spec

COPYHEAD_UPLOAD_LINK, if it is set to a collector's link, is baked in.
"""

import os
import platform
import shutil
import sys
import tarfile
from pathlib import Path

import pygame
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

ROOT, WORK, DIST = Path(SPECPATH), Path(workpath), Path(DISTPATH)
sys.path.insert(0, str(ROOT))

from app import VERSION
from app.drawing.snake_view import icon
from plumbing.errors import InputError
from data.sharing.destination import BAKED_LINK, Destination

LARGEST_ARCHIVE = 200_000_000
PACKAGES = ("app", "data", "models", "plumbing", "snake_engine", "training")
# What trains networks needs torch, which is several times the size of all the rest.
LEFT_OUT = [
    *("torch", "safetensors", "models.networks", "models.export"),
    *("stable_baselines3", "jax", "pandas", "sympy", "onnxscript"),
    *("tkinter", "readline", "PIL._avif", "PIL._webp", "pytest", "hypothesis", "mypy", "IPython"),
]


def anonymous(entry):
    """A tar archive would otherwise carry the builder's user name."""
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


WORK.mkdir(parents=True, exist_ok=True)
pygame.image.save(icon(512), ICON := WORK / "icon.png")  # PyInstaller converts it for each system.
files = [
    (ROOT / "app/assets", "app/assets"),
    (ROOT / "models/shipped", "models/shipped"),
    (ROOT / "data/sharing/collector.gs", "data/sharing"),
    (ROOT / "LICENSE", "."),
    (ICON, "."),
    *copy_metadata("copyhead", recursive=True)[1:],  # The licences of the libraries inside.
]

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
    # Numba keeps compiled kernels only for source files that it can find at a fixed path, and
    # tyro reads each flag's help from the source.
    module_collection_mode=dict.fromkeys(PACKAGES, "pyz+py") | {"snake_engine": "py"},
)

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="copyhead",
    console=False,
    icon=None if sys.platform == "linux" else str(ICON),
)
folder = COLLECT(program, found.binaries, found.datas, name="Copyhead")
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

archive = DIST / f"Copyhead-{VERSION}-{platform.system()}-{platform.machine()}"
if sys.platform == "win32":
    archive = Path(shutil.make_archive(str(archive), "zip", DIST, product))
else:  # A tar archive keeps the links and the permissions that Linux and macOS need.
    with tarfile.open(archive := Path(f"{archive}.tar.xz"), "w:xz", preset=2) as tar:
        tar.add(DIST / product, product, filter=anonymous)
print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")
if archive.stat().st_size > LARGEST_ARCHIVE:
    sys.exit(f"error: the archive is over {LARGEST_ARCHIVE // 10**6} MB")
