"""Imports run one way, between the packages and inside each."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HTTP = {"flask", "werkzeug", "cheroot"}
FORBIDDEN = {
    "vision": {"scorekeeper", "web", "sqlite3", *HTTP},
    "scorekeeper": {"vision", "web", "cv2", "PIL", *HTTP},
    "web": {"cv2"},
}
NEVER_AT_RUN_TIME = {"torch", "onnx", "vision.training", "benchmarks", "tests"}
# Each folder or module may import only those before it.
ORDER = {
    "vision": "messages errors boxes arrays capture reader tracking drawing training camera watch cli",
    "scorekeeper": "messages errors limits words rules game referee commands coach autoplay formats storage history"
    " view service cli",
    "web": "errors limits private_files languages live access parts routes app server cli __main__",
}
WRITERS = {"insert", "insert_from_elsewhere", "update", "set_deleted"}


def imports(source):
    """Every module that the source imports, and the packages above it."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {".".join(name.split(".")[: depth + 1]) for name in names for depth in range(name.count(".") + 1)}


def test_imports_are_found_however_they_are_written():
    assert {"vision.training", "torch"} <= imports("from vision import training\ndef f():\n    import torch.nn")


@pytest.mark.parametrize("package", FORBIDDEN)
def test_a_package_imports_nothing_that_it_should_not_know(package):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    for file in files:
        training = file.is_relative_to(ROOT / "vision" / "training")
        forbidden = FORBIDDEN[package] | (set() if training else NEVER_AT_RUN_TIME)
        assert not imports(file.read_text(encoding="utf-8")) & forbidden, file


@pytest.mark.parametrize("package", ORDER)
def test_a_folder_imports_only_those_before_it(package):
    order = ORDER[package].split()
    files = [file for file in (ROOT / package).rglob("*.py") if file != ROOT / package / "__init__.py"]
    homes = {file: file.relative_to(ROOT / package).parts[0].removesuffix(".py") for file in files}
    assert set(homes.values()) == set(order)
    for file, home in homes.items():
        later = {f"{package}.{name}" for name in order[order.index(home) + 1 :]}
        assert not imports(file.read_text(encoding="utf-8")) & later, file


def test_no_module_is_in_an_import_cycle():
    files = {
        ".".join(file.relative_to(ROOT).with_suffix("").parts): file for p in ORDER for file in (ROOT / p).rglob("*.py")
    }
    graph = {name: imports(file.read_text(encoding="utf-8")) & files.keys() for name, file in files.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(files)


def test_only_the_service_writes_a_game():
    """An import is staged in a scratch database, which the service then copies in."""
    writing = re.compile(rf"games\.({'|'.join(WRITERS)})\(|games import .*({'|'.join(WRITERS)})|[^f] copy_games\(")
    files = [file for package in ORDER for file in (ROOT / package).rglob("*.py")]
    writers = {file.relative_to(ROOT).as_posix() for file in files if writing.search(file.read_text(encoding="utf-8"))}
    assert writers == {"scorekeeper/service.py", "scorekeeper/history/importing.py"}
