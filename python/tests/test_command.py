"""The `gridway` command that the wheel installs."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig

import pytest
from support import EXAMPLES

import gridway

GRIDWAY = shutil.which("gridway", path=sysconfig.get_path("scripts"))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and raw file names")


def run(*args, stdin=""):
    return subprocess.run([GRIDWAY, *args], input=stdin, capture_output=True, text=True)


def test_it_agrees_with_the_package():
    answer = json.loads(run("solve", EXAMPLES / "dungeon.txt", "--collect", "$", "--json").stdout)
    route = gridway.load(EXAMPLES / "dungeon.txt").route(collect="$")
    assert (answer["cost"], answer["path"]) == (route.cost, route.path.tolist())


def test_exit_statuses():
    assert run("judge", "ghost-ship", stdin="3 2\nSXE\nOOO\n").stdout == "4\n"
    assert [run("solve", "-", stdin=text).returncode for text in ["S.E", "S#E", ""]] == [0, 1, 2]
    assert run("--no-such-flag").returncode == 2


def test_it_runs_as_a_module_without_loading_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "gridway", "--version"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout == f"gridway {gridway.__version__}\n"
    assert "gridway._native" in done.stderr and "numpy" not in done.stderr


def test_it_reads_the_package_s_prepared_maps(tmp_path):
    saved = tmp_path / "maze.prepared"
    assert run("prepare", EXAMPLES / "maze.txt", "--moves", "8", "-o", saved).returncode == 0
    assert saved.read_bytes() == gridway.load(EXAMPLES / "maze.txt").prepare(moves=8).to_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_need_not_be_utf8(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    path.write_text("S.E")
    assert json.loads(run("solve", path, "--json").stdout)["steps"] == 2
    assert gridway.load(path).route().steps == 2


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([GRIDWAY, "problems"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_ctrl_c_ends_it_at_once():
    with subprocess.Popen(
        [GRIDWAY, "solve", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        # This is more than a pipe holds, so once it is written the command is under way.
        child.stdin.write(b"." * 2**21)
        child.stdin.flush()
        child.send_signal(signal.SIGINT)
        assert child.wait(timeout=60) == -signal.SIGINT
        assert child.stderr.read() == b""
