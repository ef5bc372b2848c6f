from pathlib import Path

import pytest

from vision.reader.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "sample_images"
