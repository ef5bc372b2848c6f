"""PyInstaller's recipe, which build.py runs where farklecam is installed."""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from web.cli.shortcut import draw_icon

sys.path.append(SPECPATH)
from licences import write_licences

PACKAGES = ("scorekeeper", "vision", "web")
IMPORTED_BY_NAME = ("chardet", "pi_heif")  # in whole or in part, so that PyInstaller cannot see it
LEFT_OUT = [
    "vision.training",
    "tkinter",
    "setuptools",
    "pkg_resources",  # PyInstaller would import it at every start, and it needs setuptools
    "readline",  # under the GPL
]


def is_needed(module):
    return not module.startswith("vision.training") and not module.endswith("__main__")


analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # Every file and module of the product, so that a new one needs no line here.
    datas=[*copy_metadata("farklecam"), *(file for package in PACKAGES for file in collect_data_files(package))],
    hiddenimports=[module for package in PACKAGES + IMPORTED_BY_NAME for module in collect_submodules(package, is_needed)],
    excludes=LEFT_OUT,
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    [("u", None, "OPTION")],  # unbuffered, so that a program that starts it sees the address at once
    name="farklecam",
    exclude_binaries=True,
    icon=str(draw_icon(Path(workpath, "farklecam.ico"))) if sys.platform == "win32" else None,
    upx=False,
)
folder = Path(COLLECT(program, analysis.binaries, analysis.datas, name="farklecam", upx=False).name)
shutil.copy(Path(SPECPATH, "Read me.txt"), folder)
sources = [Path(source) for _, source, _ in analysis.scripts + analysis.pure + analysis.binaries]
write_licences(folder / "licences", [source for source in sources if source.name != "launcher.py"])
