"""A user's own airframe, through every command that takes one."""

from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from hyperray.cli.main import app

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def run(line):
    Path("mine.toml").write_text('base = "hexacopter"\nmass = 2.0\naction_delay = 0.02\n')
    return without_the_file(line)


def without_the_file(line):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_it_is_chased_on_a_tour():
    said = run("fly builtin:20_objects --airframe mine.toml --chase --seconds 0.5 --size 64x48")
    assert "15 frames" in said


def test_a_dataset_has_a_column_for_each_rotor():
    run("dataset generate builtin:20_objects --format euroc --airframe mine.toml --frames 4 -o d")
    motors = Path("d/mav0/motors0/data.csv")
    assert motors.read_text().partition("\n")[0].endswith("rotor_4,rotor_5")
    assert np.loadtxt(motors, delimiter=",").shape[1] == 7
    assert "is sound" in run("dataset check d")


def test_a_run_keeps_the_airframe_when_its_file_is_gone():
    command = "train hyperray/Hover-v0 --option drones=mine.toml --run r --set video=false"
    run(f"{command} --steps 64")
    run(f"{command} --steps 128 --resume")  # with the option that began it
    Path("mine.toml").unlink()
    assert "action (6,)" in without_the_file("export r -o policy.h")
    assert "return" in without_the_file("eval r --episodes 1")
