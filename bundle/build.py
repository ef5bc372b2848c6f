"""Builds the program to double-click, for the system that this runs on. It needs only Python."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent


def build(into: Path) -> None:
    # A new environment, so that nothing which happens to be installed is bundled.
    own_paths = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        venv.create(scratch, with_pip=True, symlinks=sys.platform != "win32")
        python = Path(scratch, "Scripts" if sys.platform == "win32" else "bin", "python")
        for step in (
            ["pip", "install", "--quiet", "--prefer-binary", str(HERE.parent), "pyinstaller>=6.11,<7"],
            ["PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={into}", str(HERE / "farklecam.spec")],
        ):
            if status := subprocess.run([python, "-m", *step], cwd=scratch, env=own_paths, check=False).returncode:
                sys.exit(status)
    print(f"Made {into / 'farklecam'}. Pass on the whole folder.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("into", nargs="?", type=Path, default=HERE.parent / "dist", help="where the folder goes")
    build(parser.parse_args().into.resolve())
