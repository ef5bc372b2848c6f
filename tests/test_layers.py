"""Imports run one way: vision and scorekeeper know nothing of each other, and web joins them."""

import ast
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
