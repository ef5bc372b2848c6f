"""Gathers the licence of everything that goes into the bundle."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice|credits)(?!.*\.pyc?$)")
_UNDER_THE_GPL = re.compile(r"(?i)(lib)?(x264|x265|readline|gdbm)\b")
_HEADING = """farklecam is built on the work below. The licence of each is in the folder of its name.

Some of it is under the LGPL: FFmpeg, inside OpenCV, and libheif and libde265, inside pi-heif. These are unchanged, and
are separate files in the _internal folder, which you may replace. The addresses below lead to their source code.
"""


class Part(NamedTuple):
    name: str
    about: str
    licences: list[Path]
    files: set[Path]


def write_licences(folder: Path, sources: Iterable[Path]) -> None:
    """`sources` are the files that the bundle was made from."""
    bundled = {source.resolve() for source in sources if source.is_file()}
    unclaimed, lines = set(bundled), [_HEADING]
    for part in _parts(unclaimed):
        if not part.files & unclaimed:
            continue
        unclaimed -= part.files
        lines.append(f"{part.name} {part.about}")
        (folder / part.name).mkdir(parents=True, exist_ok=True)
        for number, file in enumerate(part.licences, 1):
            shutil.copyfile(file, folder / part.name / f"{number}-{file.name}")
        if not part.licences and part.name != "farklecam":
            print(f"Warning: {part.name} comes with no licence file.", file=sys.stderr)
    (folder / "Contents.txt").write_text("\n".join([*lines, ""]), encoding="utf-8")
    for file in sorted(unclaimed):
        print(f"Warning: no licence was found for {file}.", file=sys.stderr)
    if copyleft := sorted({file.name for file in bundled if _UNDER_THE_GPL.match(file.name)}):
        print(f"Warning: with {', '.join(copyleft)}, this folder may be passed on only under the GPL.", file=sys.stderr)


def _parts(unclaimed: set[Path]) -> Iterator[Part]:
    yield from _python_packages()
    yield from _conda_packages()
    yield _python(unclaimed)
    yield from _debian_packages(sorted(unclaimed))


def _python_packages() -> Iterator[Part]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {Path(file.locate()).resolve() for file in package.files or ()}
        about = f"{package.version}  https://pypi.org/project/{package.name}/{package.version}/"
        licences = sorted(file for file in files if _LICENCE_FILE.match(file.name))
        yield Part(package.name, package.version if package.name == "farklecam" else about, licences, files)


def _conda_packages() -> Iterator[Part]:
    for record in sorted(Path(sys.base_prefix, "conda-meta").glob("*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        texts = Path(sys.base_prefix, package.get("extracted_package_dir", ""), "info", "licenses").rglob("*")
        files = {Path(sys.base_prefix, file).resolve() for file in package["files"]}
        about = f"{package['version']}  {package.get('license', '')}"
        yield Part(package["name"], about, sorted(filter(Path.is_file, texts)), files)


def _python(unclaimed: set[Path]) -> Part:
    """The licence of python.org's builds also covers the libraries that come with them."""
    home = Path(sys.base_prefix).resolve()
    licences = [file for place in (home, Path(sysconfig.get_path("stdlib"))) for file in place.glob("LICENSE*")]
    files = {file for file in unclaimed if file.is_relative_to(home)}
    return Part("Python", f"{sysconfig.get_python_version()}  https://www.python.org/", licences, files)


def _debian_packages(files: list[Path]) -> Iterator[Part]:
    if not shutil.which("dpkg-query"):
        return
    owned: dict[str, set[Path]] = {}
    paths = [path for file in files for path in (str(file), str(file).removeprefix("/usr"))]  # /lib is /usr/lib
    found = subprocess.run(["dpkg-query", "-S", *paths], capture_output=True, text=True, check=False).stdout
    for name, path in re.findall(r"(?m)^([^\s:]+)\S* (/.*)$", found):
        owned.setdefault(name, set()).add(Path(path).resolve())
    for name, its_files in sorted(owned.items()):
        yield Part(name, "from the system", [*Path("/usr/share/doc", name).glob("copyright")], its_files)
