import io
import json
import struct
import zlib
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from tests.support.needs import missing
from vision.capture.pictures import decode_picture, load_picture
from vision.cli import read
from vision.errors import VisionError

FACES = [1, 3, 3, 4, 5, 6]


@pytest.fixture
def spicy(samples):
    with Image.open(samples / "spicy-on-wood.jpg") as image:
        return image.convert("RGB")


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def faces(reader, data):
    return sorted(die.value for die in reader.read(decode_picture(data)).dice)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "BMP", "TIFF")),
        *(("PNG", mode) for mode in ("L", "LA", "RGBA", "P")),
        ("JPEG", "CMYK"),
    ],
)
def test_every_format_and_mode_reads_alike(reader, spicy, kind, mode):
    assert faces(reader, saved(spicy.convert(mode), kind)) == FACES


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_sixteen_bit_pictures_are_scaled_not_clipped(reader, spicy, suffix, mode):
    deep = np.asarray(spicy.convert(mode)).astype(np.uint16) * 257
    assert faces(reader, cv2.imencode(suffix, deep)[1].tobytes()) == FACES


def test_heic_is_read_upright(reader, request, spicy):
    if not any(map(find_spec, ("pi_heif", "pillow_heif"))):
        missing("no HEIC reader is installed")
    # A drawn sample, stored on its side as an iPhone stores it.
    picture = load_picture(request.path.with_name("on-its-side.heic"))
    assert picture.shape == (spicy.height, spicy.width, 3)
    assert sorted(map(str, reader.read(picture).dice)) == ["1", "3", "3", "4r", "5r", "6"]


def test_exif_rotation_gives_the_upright_picture(spicy):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture = decode_picture(saved(spicy.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=95))
    assert np.abs(picture[..., ::-1].astype(int) - np.asarray(spicy)).mean() < 3


def test_boxes_are_in_a_fifty_megapixel_pictures_own_pixels(reader, spicy):
    small = reader.read(decode_picture(saved(spicy, "BMP")))
    large = reader.read(decode_picture(saved(spicy.resize((8960, 5600), Image.Resampling.BILINEAR), "JPEG")))
    assert [die.value for die in large.dice] == [die.value for die in small.dice]
    assert np.allclose(np.array([die.box for die in large.dice]) / 14, [die.box for die in small.dice], atol=5)


def png_claiming(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"roll 1 5", "not a whole JPEG"),
        (png_claiming(11_000), "120 mega"),
        (png_claiming(10**5), "120"),
    ],
    ids=["empty", "text", "too large", "far too large"],
)
def test_a_file_that_is_no_picture_is_refused_by_cause(data, cause):
    with pytest.raises(VisionError, match=cause):
        decode_picture(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "TIFF"])
def test_a_cut_off_file_is_refused_not_half_read(spicy, kind):
    data = saved(spicy, kind)
    with pytest.raises(VisionError, match=r"cut off|not a whole"):
        decode_picture(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_a_sliver_of_a_picture_has_no_dice(reader, size):
    assert faces(reader, saved(Image.new("RGB", size, "green"), "PNG")) == []


def test_a_bad_file_does_not_stop_the_batch(tmp_path, spicy):
    spicy.save(good := tmp_path / "würfel 骰子.png")
    result = CliRunner().invoke(read, ["--json", str(tmp_path / "gone.jpg"), str(tmp_path), str(good)])
    gone, folder, found = map(json.loads, result.stdout.splitlines())
    assert (gone["error"], folder["error"]) == ("there is no such file", "it is a folder")
    assert sorted(die["value"] for die in found["dice"]) == FACES
    assert {"file", "dice", "sure", "ms"} <= found.keys()
    assert found["dice"][0].keys() == {"value", "red", "box", "confidence", "runner_up"}
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 2


def test_marked_copies_overwrite_nothing(tmp_path, samples):
    photo = str(samples / "spicy-on-wood.jpg")
    result = CliRunner().invoke(read, [photo, photo, "--draw", str(tmp_path)])
    assert result.stdout.splitlines() == [f"{photo}: 1 3 3 4r 5r 6"] * 2
    assert sorted(file.name for file in tmp_path.iterdir()) == ["spicy-on-wood-read-2.jpg", "spicy-on-wood-read.jpg"]


@pytest.mark.parametrize("kind", ["AVIF", "GIF"])
def test_avif_and_gif_are_read(kind):
    Image.new("RGB", (64, 48), (200, 0, 0)).save(file := io.BytesIO(), kind)
    assert decode_picture(file.getvalue())[24, 32].tolist() == pytest.approx([0, 0, 200], abs=4)


def test_with_no_heic_reader_a_heic_photo_says_what_to_install(monkeypatch):
    monkeypatch.delitem(Image.OPEN, "HEIF", raising=False)
    with pytest.raises(VisionError, match="pip install pillow-heif"):
        load_picture(Path(__file__).with_name("on-its-side.heic"))
