"""What a user without an optional package is told."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

from typer.testing import CliRunner

from hyperray.cli.main import app
from hyperray.core.extras import EXTRAS
from hyperray.core.files import shipped_path

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
POLICY = min(shipped_path("assets/policies").glob("*.tar")).stem
NEEDS = {
    "train hover": "learn",
    f"eval {POLICY}": "envs",
    "view builtin:20_objects": "web",
    "dataset generate builtin:20_objects --frames 1 --size 8 --ray local -o data": "ray",
    f"export {POLICY} -o policy.onnx": "learn",
    "fit flight.csv --airframe x500 -o mine.toml": "fit",
    "bench builtin:20_objects --plot plot.png": "plot",
    "render builtin:20_objects --quality photo --denoise": "denoise",
    "info model.stl": "meshes",
    "yaw train": "learn",
    "yaw distill --teacher run": "learn",
    "yaw eval": "yaw",
    "yaw app": "web",
}
BARE = """
import sys
sys.modules.update(dict.fromkeys({modules!r}))
from hyperray.cli.main import main
for command in {commands!r}:
    sys.argv[1:] = command.split()
    try:
        main()
    except SystemExit as end:
        print(end.code)
"""


def test_every_extra_is_described():
    assert {*EXTRAS, "formats", "docs", "test", "lint"} == set(PROJECT["optional-dependencies"])


def test_a_command_without_its_extra_gives_one_message_and_writes_nothing(tmp_path):
    (tmp_path / "model.stl").write_bytes(bytes(80) + (1).to_bytes(4, "little") + bytes(50))
    modules = [name for _, names in EXTRAS.values() for name in names]
    code = BARE.format(modules=modules, commands=list(NEEDS))
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, timeout=100
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.split() == ["1"] * len(NEEDS)
    messages = [line for line in done.stderr.splitlines() if not line.startswith("Starting Ray")]
    for message, extra in zip(messages, NEEDS.values(), strict=True):
        assert message.startswith("hyperray: ")
        assert message.endswith(f"pip install -e '.[{extra}]'")
    assert [path.name for path in tmp_path.iterdir()] == ["model.stl"]


def test_doctor_says_which_extras_are_installed(monkeypatch):
    monkeypatch.setattr("hyperray.cli.doctor.BACKENDS", ["cpu"])
    monkeypatch.setattr("hyperray.cli.doctor.automatic_choice", lambda gpu: "cpu")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    extras = json.loads(CliRunner().invoke(app, "doctor --json").stdout)["extras"]
    assert extras["envs"] == {"available": True, "missing": []}
    assert extras["web"] == {"available": False, "missing": ["uvicorn"]}
    rows = [line.split()[:2] for line in CliRunner().invoke(app, "doctor").stdout.splitlines()]
    assert ["envs", "installed"] in rows
    assert ["web", "missing"] in rows
