"""Whatever stands at a command's standard output and error, and whatever text a file holds."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import hyperray as hr
from hyperray import datasets
from hyperray.cli.main import app
from hyperray.core.text import escaped

pytestmark = pytest.mark.usefixtures("in_empty_folder")

CODES = "\x1b[2J\x07\x9b\u202e"
SPELLED = r"\x1b[2J\x07\x9b\u202e"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
POINT = "ply\nformat ascii 1.0\nelement vertex 1\n{}end_header\n0 0 0\n".format(
    "".join(f"property float {axis}\n" for axis in "xyz")
)


def shell(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    command = ["sh", "-c", f'exec "$0" -m hyperray {line}', sys.executable]
    return subprocess.run(
        command, stdout=stdout, stderr=stderr, text=True, env=os.environ | variables
    )


@pytest.fixture
def unread():
    """A pipe whose reader has gone, as `head` soon has."""
    source, sink = os.pipe()
    os.close(source)
    yield sink
    os.close(sink)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("info builtin:20_objects >/dev/full", "No space left on device"),
        ("--help >/dev/full", "No space left on device"),
        ("catalog house:1 --json >&-", "Bad file descriptor"),
    ],
)
def test_a_report_that_cannot_be_written_is_one_line(line, cause):
    done = shell(line)
    assert done.stderr == f"hyperray: cannot write to standard output: {cause}\n"
    assert done.returncode == 1


def test_an_ascii_terminal_gets_the_report():
    done = shell("info builtin:20_objects", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert r" \xd7 " in done.stdout


@pytest.mark.parametrize("streams", ["", ">&- 2>&-", "2>/dev/full"])
def test_work_goes_on_when_nobody_reads_its_progress(unread, streams):
    command = "dataset generate builtin:20_objects --frames 4 --size 8 --backend cpu -o d"
    assert shell(f"{command} {streams}", unread, unread).returncode == 0
    assert len(datasets.Dataset("d")) == 4


def test_a_report_that_nobody_reads_ends_quietly_unless_a_file_is_due(unread):
    bench = "bench builtin:20_objects --cameras 1 --size 8 --seconds 0.01 --backend cpu"
    done = shell(bench, unread)
    assert (done.returncode, done.stderr) == (141, "")
    assert shell(f"{bench} --image a.png", unread).returncode == 0
    assert Path("a.png").stat().st_size


def test_only_what_a_terminal_would_obey_is_escaped():
    assert escaped(f"{CODES}\r\x7f") == SPELLED + r"\r\x7f"
    assert escaped("椅子\u3000é\\\t\n") == "椅子\u3000é\\\t\n"


def test_errors_and_warnings_spell_out_a_files_control_codes():
    gltf = {"asset": {"version": "2.0"}, "extensionsRequired": [CODES]}
    Path("a.gltf").write_text(json.dumps(gltf))
    Path("a.obj").write_text(f"mtllib {CODES}.mtl\nusemtl a\n{TRIANGLE}")
    with pytest.raises(hr.SceneError) as error:
        hr.load_scene("a.gltf")
    with pytest.warns(hr.SceneWarning) as warned:
        hr.load_scene("a.obj")
    assert SPELLED in str(error.value)
    assert SPELLED in str(warned[0].message)


def test_all_that_a_command_prints_is_escaped_but_its_own_colours():
    Path(f"{CODES}.obj").write_text(TRIANGLE)
    assert shell("catalog .").stdout == f"{SPELLED}.obj\n"
    shown = shell("catalog . -o *.obj.catalog.json", FORCE_COLOR="1", TERM="xterm").stderr
    assert "\x1b[" in shown
    assert r"\x1b" not in shown


@pytest.mark.parametrize(
    "command",
    [
        "render a.ply",
        "render a.ply --poses poses.txt",
        "fly a.ply --trace poses.txt",
        "bench a.ply",
        "view a.ply --port 0",
        "convert a.ply -o a.glb",
        "dataset generate a.ply -o d",
        "yaw sweep a.ply",
        "yaw generate a.ply -o d",
        "eval moving-gate --scenes a.ply",
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_scene_with_no_triangles_is_an_error(command):
    Path("a.ply").write_text(POINT)
    Path("poses.txt").write_text("0 0 0 1 0 0 0 1\n1 1 0 1 0 0 0 1\n")
    with pytest.raises(hr.SceneError, match=r"a\.ply has no triangles"):
        CliRunner().invoke(app, command.split(), catch_exceptions=False)
    assert sorted(map(str, Path().iterdir())) == ["a.ply", "poses.txt"]


def test_info_still_describes_a_scene_with_no_triangles():
    Path("a.ply").write_text(POINT)
    with pytest.warns(hr.SceneWarning, match="no triangles"):
        assert "nothing to draw" in CliRunner().invoke(app, ["info", "a.ply"]).stdout


def test_importing_a_clone_that_hides_the_installed_package_says_why():
    Path("hyperray").mkdir()
    for name in ("__init__.py", "_startup.py"):
        shutil.copy(Path(hr.__file__).with_name(name), "hyperray")
    # Without site-packages, where an editable install would supply the compiled modules.
    command = [sys.executable, "-S", "-c", "import hyperray"]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    assert "run it from another folder, or install this one with: pip install -e ." in errors
