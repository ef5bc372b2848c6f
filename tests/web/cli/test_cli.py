"""The `farklecam` command as a whole."""

import io
import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from benchmarks.client import call, open_stream
from benchmarks.killed_jobs import kill_at_work
from benchmarks.kills import kill_repeatedly
from benchmarks.serving import ROOT, served
from web.access.addresses import Site
from web.cli import serve
from web.cli.root import farklecam, main
from web.parts import Parts


def run(*words: str) -> object:
    with pytest.raises(SystemExit) as stopped:
        main(words)
    return stopped.value.code


def test_version_and_every_help(capsys: pytest.CaptureFixture[str]) -> None:
    assert run("--version") == 0
    assert capsys.readouterr().out == f"farklecam {version('farklecam')}\n"
    for name, command in farklecam.commands.items():
        assert run(name, "--help") == 0
        assert command.help and f"Usage: farklecam {name}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "cause"),
    [("dance", "dance"), ("--port many", "--port"), ("serve --colour", "--colour"), ("score poker 1", "poker")],
)
def test_bad_input_gets_one_line(capsys: pytest.CaptureFixture[str], words: str, cause: str) -> None:
    assert run(*words.split()) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)


def test_with_no_command_it_serves_on_the_local_network(monkeypatch: pytest.MonkeyPatch) -> None:
    asked = []
    monkeypatch.setattr(serve, "run_table", lambda folder, on_ready, host, port, *rest: asked.append((host, port)))
    assert (run(), run("--port", "8000")) == (0, 0)
    assert asked == [("0.0.0.0", None), ("0.0.0.0", 8000)]


def test_a_port_in_use_gets_one_line(tmp_path: Path, capsys: pytest.CaptureFixture[str]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = str(other_program.getsockname()[1])
        assert run("--host", "127.0.0.1", "--port", port, "--data", str(tmp_path), "--camera", "none") == 1
    assert capsys.readouterr().err.splitlines() == [
        f"Error: Port {port} is in use by another program. Choose another, or leave out --port to get a free one."
    ]


@pytest.mark.parametrize(("encoding", "square"), [("utf-8", "█"), ("cp1252", "##")])
def test_the_address_code_and_qr_print_on_any_console(
    parts: Parts, monkeypatch: pytest.MonkeyPatch, encoding: str, square: str
) -> None:
    console = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(console, encoding))
    monkeypatch.setattr(Site, "lan_names", lambda site: ["192.0.2.5"])
    parts.site.port = 3275
    serve.say_where(parts)
    printed = console.getvalue().decode(encoding)
    assert all(part in printed for part in ("http://192.0.2.5:3275", parts.guests.code, square))


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_stops_quietly_with_screens_connected(tmp_path: Path) -> None:
    with served(tmp_path) as (process, port), open_stream(port, "/_/events") as stream:
        stream.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)


def test_the_page_does_not_wait_for_slow_libraries() -> None:
    check = "import sys, web.cli; print(*sys.modules.keys() & {'cv2', 'numpy', 'cryptography.x509', 'segno'})"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True) == "\n"


def test_a_second_server_is_refused_until_the_first_is_killed(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    with served(tmp_path):
        assert run("--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path), "--camera", "none") == 1
        assert run("restore", "--data", str(tmp_path)) == 1
    assert capsys.readouterr().err.count("farklecam is already running on the data in") == 2
    with serve.serving(tmp_path, "127.0.0.1", 0, []) as parts:
        assert call(parts.site.port, "/api/games")[0] == 200


def test_every_acknowledged_move_survives_a_kill_exactly_once(tmp_path: Path) -> None:
    outcome = kill_repeatedly(tmp_path, kills=3)
    assert outcome.acknowledged > 0
    assert (outcome.lost, outcome.doubled, outcome.unexplained_points) == (0, 0, 0)


@pytest.mark.parametrize("job", ["upgrade", "import"])
def test_a_kill_during_a_long_job_harms_no_game(tmp_path: Path, job: str) -> None:
    assert kill_at_work(tmp_path / "data", job, kills=1).endswith(", 0 with a game harmed")


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [("score 5000", "Ann wins."), ("score 50\nscore 50\nend", "Ann and Bo win."), ("farkle\nend", "Nobody wins.")],
)
def test_replay_names_everyone_who_won(
    tmp_path: Path, capsys: pytest.CaptureFixture[str], moves: str, outcome: str
) -> None:
    (record := tmp_path / "game.txt").write_text(f"rules classic\nplayers Ann, Bo\nset tie shared\n{moves}")
    run("replay", str(record))
    assert capsys.readouterr().out.strip().endswith(outcome)
