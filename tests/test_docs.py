"""The manual's Python runs as printed, its commands parse, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from hyperray.cli.main import app
from hyperray.core.extras import EXTRAS
from tests.manual import PAGES, ROOT, blocks, name_of, spans, text_of
from tests.scans import room_ply
from tests.scene.gltf_files import animate, one_triangle
from tests.scene.test_habitat import SOFA, thor_scene

PROGRAM = typer.main.get_command(app)
LANGUAGES = {"", "c", "json", "python", "sh", "toml", "yaml"}
NO_COMMANDS = ("hyperray COMMAND --help", "hyperray sha256 ")
STL = "solid\nfacet normal 0 0 1\nouter loop\n{}endloop\nendfacet\nendsolid\n"

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def write_the_readers_files(code):
    """Those that `code` takes for granted."""
    if "office.glb" in code:
        one_triangle(name="Chair").save(Path("office.glb"))
    if "lab.ply" in code:
        room_ply(Path("lab.ply"), density=30)
    if "bracket.stl" in code:
        Path("bracket.stl").write_text(STL.format("vertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"))
    if "windmill.glb" in code:
        turn = "rotation", [0, 1], [(0, 0, 0, 1), (0, 0, 1, 0)]
        animate(one_triangle(), 0, *turn, name="Turn").save(Path("windmill.glb"))
    if "data/ai2thor-hab" in code:
        thor_scene(Path("data/ai2thor-hab").absolute(), [SOFA])
    if 'load_policy("hover")' in code:
        brief = "--steps 1 --no-video --set num_envs=2 --set evaluation_episodes=1"
        for command in (f"train hover --run hover {brief}", "export hover -o hover.onnx"):
            assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0


def command_named(words):
    """The command that `words` start with, and the rest of them."""
    command = PROGRAM
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        command, words = command.commands[words[0]], words[1:]
    return command, words


def flags_of(command):
    return {"--help"} | {
        flag for item in command.params for flag in (*item.opts, *item.secondary_opts)
    }


def every_command(group=PROGRAM):
    yield group
    for command in getattr(group, "commands", {}).values():
        yield from every_command(command)


@pytest.mark.usefixtures("in_empty_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_the_python_examples_run(page):
    write_the_readers_files("".join(blocks(page, "python")))
    for example in blocks(page, "python"):
        if "until Ctrl-C" not in example:  # the viewer's tests run that one, and interrupt it
            exec(example, {})


@each_page
def test_no_python_hides_under_another_name(page):
    assert set(re.findall(r"^\s*```(\w*)", text_of(page), re.M)) <= LANGUAGES


@each_page
def test_the_commands_parse(page):
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if line.startswith("hyperray "):
            command, words = command_named(shlex.split(line.split(" | ")[0], comments=True)[1:])
            command.make_context(command.name, words)


@each_page
def test_the_flags_in_sentences_exist(page):
    known = set().union(*map(flags_of, every_command()))
    known |= set(re.findall(r'"(--[\w-]+)"', "".join(map(text_of, ROOT.glob("tools/**/*.py")))))
    for span in spans(page):
        words = span.split()
        flags = {word for word in words if re.fullmatch(r"--?[a-z][\w-]*", word)}
        if words[0] == "hyperray" and span not in NO_COMMANDS:
            assert flags <= flags_of(command_named(words[1:])[0]), span
        elif words[0].startswith("--"):
            assert flags <= known, span


def test_a_shared_flag_has_one_help():
    for flag in (
        "--backend",
        "--gpu",
        "--json",
        "--seed",
        "--threads",
        "--device",
        "--port",
        "--run",
    ):
        options = [x for command in every_command() for x in command.params if flag in x.opts]
        assert len({x.help for x in options} - {"One JSON line per result."}) == 1, flag  # bench's


def test_a_command_that_takes_a_back_end_takes_a_gpu():
    assert all("--gpu" in flags for flags in map(flags_of, every_command()) if "--backend" in flags)


def test_the_readme_lists_every_page_and_the_index_every_extra():
    readme = text_of(PAGES[0])
    assert [name for name in map(name_of, PAGES[1:]) if f"({name})" not in readme] == []
    assert set(EXTRAS) <= set(spans(ROOT / "docs/index.md"))


@pytest.mark.parametrize("page", [PAGES[0], *sorted(ROOT.glob("docs/**/*.md"))], ids=name_of)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
