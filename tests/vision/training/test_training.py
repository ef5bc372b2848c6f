import importlib.util

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.needs import missing
from vision.capture.pictures import load_picture
from vision.reader.crops import CROP, face_input
from vision.reader.networks import load
from vision.reader.reader import Reader
from vision.tracking import run_up


@pytest.fixture
def torch():
    if not importlib.util.find_spec("torch"):
        missing("PyTorch is not installed: it comes with the `train` extra")
    return importlib.import_module("torch")


@pytest.fixture
def train(torch, samples):
    from vision.training.__main__ import train

    def run(out, steps, *flags):
        arguments = [str(samples), "--out", str(out), "--steps", str(steps), *flags]
        return CliRunner().invoke(train, arguments, catch_exceptions=False).output

    return run


def test_training_is_seeded_resumes_and_gives_weights_that_the_reader_runs(train, tmp_path, samples):
    first, second = tmp_path / "first", tmp_path / "second"
    train(first, 1)
    train(second, 1)
    weights = [[(out / name).read_bytes() for name in ("finder.onnx", "faces.onnx")] for out in (first, second)]
    assert weights[0] == weights[1]

    assert "1/1:" not in train(first, 1)
    assert "2/2:" in train(first, 2)
    assert (first / "faces.onnx").read_bytes() != weights[0][1]
    assert Reader(first).read(load_picture(samples / "no-dice.jpg")).dice == ()


def test_training_that_runs_out_of_time_still_gives_weights(train, tmp_path):
    assert "1/500:" in train(tmp_path, 500, "--minutes", "1e-9")
    assert sorted(file.name for file in tmp_path.glob("*.onnx")) == ["faces.onnx", "finder.onnx"]


def test_a_missing_gpu_is_named_before_anything_is_written(train, torch, tmp_path, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert "--gpu needs a CUDA card" in train(tmp_path / "out", 1, "--gpu")
    assert not (tmp_path / "out").exists()


def test_crops_are_normalised_alike_in_training_and_in_use(torch):
    from vision.training.face_lessons import normalised
    from vision.training.variety import as_floats

    crops = np.random.default_rng(1).integers(0, [40, 90, 255], (3, CROP, CROP, 3), np.uint8)
    assert normalised(as_floats(torch.from_numpy(crops))).numpy() == pytest.approx(face_input(crops), abs=1e-4)


def test_the_run_up_network_learns_and_gives_the_same_odds_once_exported(torch, tmp_path):
    """In half of these clips a spot is somewhere else at each moment."""
    from vision.training.learner import export
    from vision.training.run_ups import odds_of, trained

    clips, has_spot = np.zeros((16, len(run_up.BEFORE) + 1, 3, run_up.SIDE, run_up.SIDE), np.float32), np.arange(16) < 8
    for moment in range(len(run_up.BEFORE)):
        clips[has_spot, moment, :, 12:18, 2 * moment : 2 * moment + 6] = 1
    network = trained(clips, has_spot, np.ones(16), steps=30)
    odds = odds_of(network, clips)
    assert odds[has_spot].min() > odds[~has_spot].max()

    export(network, tmp_path / "run_up.onnx", run_up.changes_in(clips).shape[1:], {})
    (exported := load(tmp_path / "run_up.onnx")).setInput(run_up.changes_in(clips[:1]))
    assert exported.forward().item() == pytest.approx(odds[0], abs=1e-3)


def test_the_pool_forgets_its_oldest_examples_and_shows_hard_ones_more_often(torch):
    from vision.training.pool import Pool

    torch.manual_seed(1)
    pool = Pool(3, "cpu")
    pool.add(torch.tensor([10, 11]))
    pool.add(torch.tensor([12, 13]))
    for _ in range(8):
        places, (examples,) = pool.choose(50)
        pool.note(places, (examples == 12).float())
    shown = pool.choose(3000)[1][0].bincount()
    assert shown[10] == 0
    assert shown[12] > 4 * max(shown[11], shown[13]) > 0
