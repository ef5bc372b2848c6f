"""The program to double-click: built and run on Linux with no Python in sight, and for Windows under Wine."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import openpyxl
import pytest

from benchmarks.client import call
from benchmarks.serving import FARKLECAM, ROOT
from tests.support.cameras import NetworkCamera, eventually, photo_of
from tests.support.certificates import serving_tls, signed_certificate
from tests.support.installs import (
    CRYPTOGRAPHY_FOR_WINE,
    PIPED,
    QUIETLY,
    faces_read,
    plays_the_demo_to_its_end,
    port_of,
    printed,
    run,
    windows_python,
)
from tests.support.other_browsers import program, running
from web.languages.language import languages

BASE_LIBRARIES = ["ld-linux*", "libc", "libm", "libdl", "libpthread", "librt", "libutil", "libz"]


class Bundle(NamedTuple):
    folder: Path
    warnings: list[bytes]
    command: tuple
    how: dict  # its `cwd` is a folder that it can read and write, and its browser only prints the address
    data: Path  # its usual data folder


def on_linux(home):
    """It sees the C library, zlib, `echo`, `false` and its home, and nothing else of this system."""
    report = run(ROOT / ".ci" / "bundle", home)
    system = [
        file
        for name in BASE_LIBRARIES
        for place in ("lib/*", "lib64")
        for file in Path("/").glob(f"{place}/{name}.so.*")
    ]
    seen = [word for file in (*system, "/usr/bin/echo", "/usr/bin/false") for word in ("--ro-bind", file, file)]
    alone = program("bwrap"), *seen, "--bind", home, home, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/var/tmp"
    how = {"cwd": home, "env": {"HOME": str(home), "BROWSER": "/usr/bin/echo browser opens %s", "LANG": "C.UTF-8"}}
    yield report, (*alone, home / "farklecam" / "farklecam"), how, home / ".local/share/farklecam"


def under_wine(home):
    with windows_python(home) as (python, wine):
        (home / "wine/drive_c/constraints.txt").write_text(CRYPTOGRAPHY_FOR_WINE)
        building = wine | {"PIP_CONSTRAINT": r"C:\constraints.txt"}
        report = run(program("wine"), python, ROOT / "bundle" / "build.py", home, env=building)
        shutil.rmtree(python.parent)
        how = {"cwd": home, "env": wine | {"BROWSER": "cmd.exe /c echo browser opens %s"}}
        (appdata,) = home.glob("wine/drive_c/users/*/AppData/Local")
        yield report, (program("wine"), home / "farklecam" / "farklecam.exe"), how, appdata / "farklecam"


@pytest.fixture(scope="module", params=[on_linux, under_wine])
def bundle(request, tmp_path_factory):
    home = tmp_path_factory.mktemp("Zoë's home")
    for report, *rest in request.param(home):
        yield Bundle(home / "farklecam", re.findall(rb"(?m)^Warning: .*", report), *rest)


def page(address, language="en"):
    with build_opener(ProxyHandler({})).open(Request(address, headers={"Accept-Language": language})) as reply:
        return reply.read().decode()


def test_it_holds_every_file_of_the_product_and_a_licence_for_all_else(bundle):
    tracked = run("git", "ls-files", "scorekeeper", "vision", "web", cwd=ROOT).decode().splitlines()
    assert [
        name for name in tracked if not (name.endswith(".py") or (bundle.folder / "_internal" / name).exists())
    ] == []
    assert [each for each in bundle.warnings if b"sqlite" not in each] == []  # which is in the public domain
    assert any("FFmpeg" in file.read_text(errors="replace") for file in bundle.folder.glob("licences/opencv*/*"))


def test_a_double_click_opens_the_table_in_every_language_and_so_does_a_second(bundle):
    with running(*bundle.command, **PIPED | bundle.how) as table:
        address = printed(table, rb"browser opens (\S+)")
        assert address.encode() in run(*bundle.command, **bundle.how)
        titles = {re.search(r"<title>(.*)<", page(f"{address}/new", code))[1] for code in languages()}
        assert len(titles) == len(languages())
        call(int(address.rpartition(":")[2]), "/api/games", {"rules": "spicy", "players": ["Zoë", "Bo"]})
        assert all("Zoë" in page(address + path, code) for path in ("/history", "/new") for code in languages())
    assert (bundle.data / "https.pem").exists()


def test_a_double_click_that_fails_says_why_in_the_browser(bundle):
    shutil.rmtree(bundle.data, ignore_errors=True)
    bundle.data.mkdir(parents=True)
    (bundle.data / "farklecam.sqlite3").write_text("not a database")
    with running(*bundle.command, **PIPED | bundle.how) as table:
        assert "farklecam.sqlite3 is damaged" in page(printed(table, rb"browser opens (\S+)"))
        assert table.wait(60) == 1
    shutil.rmtree(bundle.data)


@pytest.mark.parametrize("bundle", [on_linux], indirect=True)
def test_on_a_linux_desktop_a_double_click_gets_a_window(bundle):
    (bundle.how["cwd"] / "x-terminal-emulator").symlink_to("/usr/bin/false")
    (bundle.how["cwd"] / "konsole").symlink_to("/usr/bin/echo")
    desktop = {"XDG_CURRENT_DESKTOP": "KDE", "PATH": str(bundle.how["cwd"])}
    asked = run(*bundle.command, env=bundle.how["env"] | desktop)
    assert asked.decode() == f"{bundle.command[-1]} serve --from-icon\n"


def test_it_reads_photos_and_heic_as_the_checkout_does(bundle):
    samples = [*(ROOT / "sample_images").glob("*.jpg"), ROOT / "tests/vision/capture/on-its-side.heic"]
    photos = [shutil.copy(sample, bundle.how["cwd"]) for sample in samples]
    faces = faces_read(bundle.command, photos, **bundle.how)
    assert len(faces) == len(photos)
    assert faces == faces_read(FARKLECAM, photos, cwd=ROOT)


def test_it_imports_and_exports(bundle):
    home, book = bundle.how["cwd"], openpyxl.Workbook()
    for row in (["Date", "Ann", "Bo"], ["2025-12-25", 5200, 3100]):
        book.active.append(row)
    book.save(home / "old.xlsx")
    (home / "old.csv").write_text("Date;Jürgen;Günther\n26 Dec 2025;5000;400\n", encoding="cp1252")
    run(*bundle.command, "import", "old.xlsx", "old.csv", "--data", "first", **bundle.how)
    run(*bundle.command, "export", "all.json", "--data", "first", **bundle.how)
    run(*bundle.command, "import", "all.json", "--data", "second", **bundle.how)
    run(*bundle.command, "export", "again.json", "--data", "second", **bundle.how)
    again = json.dumps(json.loads((home / "again.json").read_bytes()), ensure_ascii=False)
    assert "Jürgen" in again
    assert "Ann" in again


def test_it_watches_a_camera_whose_own_certificate_is_trusted(bundle, tmp_path):
    serve = *bundle.command, "serve", "--data", "camera", "--camera", "none", *QUIETLY
    camera = NetworkCamera(photo_of("1 5"), serving_tls(signed_certificate(tmp_path)[1]))
    with closing(camera), running(*serve, **PIPED | bundle.how) as table:
        port = port_of(table)
        status, refusal = call(port, "/_/camera/source", {"source": camera.url})
        assert status == 422
        assert call(port, "/_/camera/source", {"source": camera.url, "trust": refusal["certificate"]})[0] == 200
        eventually(lambda: len(call(port, "/_/camera/resume", {})[1]["dice"]) == 2, 60)


def test_its_icon_starts_the_bundled_program(bundle):
    run(*bundle.command, "shortcut", **bundle.how)
    home = bundle.how["cwd"]
    (icon,) = {
        file.resolve() for file in (*home.glob("Desktop/farklecam.*"), *home.glob("wine/*/users/*/Desktop/*.lnk"))
    }
    text = icon.read_bytes().replace(b"\0", b"")
    assert b"--from-icon" in text
    assert not re.search(rb"-m\W+web", text)


def test_the_demo_plays_to_its_end(bundle):
    assert plays_the_demo_to_its_end(*bundle.command, **bundle.how) in ("Ann", "Bo")
