import importlib.util

import pytest
from click.testing import CliRunner

from tests.support.needs import missing
from vision.pictures import load_picture
from vision.reader import Reader


@pytest.fixture
def train(samples):
    if not importlib.util.find_spec("torch"):
        missing("PyTorch is not installed: it comes with the `train` extra")
    from vision.training.__main__ import train

    def run(out, steps):
        steps = ["--finder-steps", str(steps), "--face-steps", str(steps)]
        result = CliRunner().invoke(train, [str(samples), "--out", str(out), *steps], catch_exceptions=False)
        return result.output

    return run


def test_training_is_seeded_resumes_and_gives_weights_that_the_reader_runs(train, tmp_path, samples):
    first, second = tmp_path / "first", tmp_path / "second"
    train(first, 1)
    train(second, 1)
    weights = [[(out / name).read_bytes() for name in ("finder.onnx", "faces.onnx")] for out in (first, second)]
    assert weights[0] == weights[1]

    assert "faces 1/1" not in train(first, 1)
    assert "faces 2/2" in train(first, 2)
    assert (first / "faces.onnx").read_bytes() != weights[0][1]
    assert Reader(first).read(load_picture(samples / "no-dice.jpg")).dice == ()
