"""What Windows lacks or does otherwise. `.ci/cross-check windows` runs most of these under Wine."""

import ast
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hyperray
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path
from hyperray.core.locks import locked
from hyperray.core.stopping import HANGUP

PACKAGE = Path(hyperray.__file__).parent
SOURCES = sorted(PACKAGE.rglob("*.py"))

# Other packages choose by `sys.platform` and then use what Linux has, so they load first. Only
# ours are then loaded again, with those things gone.
WITHOUT_POSIX = """
import importlib, os, signal, sys

names = input().split()

def import_all():
    for name in names:
        importlib.import_module(name)

import_all()
for name in names:
    del sys.modules[name]
sys.modules |= dict.fromkeys("fcntl grp pty pwd resource termios tty".split())
for name in "fork killpg register_at_fork sched_getaffinity set_blocking geteuid".split():
    vars(os).pop(name, None)
for name in "SIGHUP SIGPIPE SIGKILL SIGALRM pthread_sigmask".split():
    vars(signal).pop(name, None)
signal.SIGBREAK, sys.platform = 21, "win32"
import_all()

from hyperray.core.stopping import is_watching, watch_signals
watch_signals()
print(is_watching())
"""


def test_every_module_imports_without_fcntl_fork_and_killpg():
    paths = (path.relative_to(PACKAGE.parent).with_suffix("") for path in SOURCES)
    names = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    names.remove("hyperray.__main__")
    assert "hyperray.datasets.storage.store" in names
    command = [sys.executable, "-c", WITHOUT_POSIX]
    assert subprocess.check_output(command, input=" ".join(names), text=True).strip() == "True"


STUCK = """
import hashlib, signal, sys, threading
from hyperray.core.files import atomic_path
from hyperray.core.stopping import watch_signals

signal.signal(int(sys.argv[2]), signal.SIG_DFL)  # under any runner
watch_signals()
with atomic_path(sys.argv[1]):
    threading.Timer(0.5, signal.raise_signal, [int(sys.argv[2])]).start()
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)
"""


def test_the_watchdog_ends_a_stuck_command_and_removes_its_draft(tmp_path, monkeypatch):
    monkeypatch.setenv("HYPERRAY_STOP_SECONDS", "0.1")
    command = [sys.executable, "-c", STUCK, tmp_path / "größe/film.mp4", str(HANGUP.value)]
    assert subprocess.run(command, timeout=120).returncode == 128 + HANGUP
    assert [path.name for path in tmp_path.rglob("*")] == ["größe"]


def uses_the_locale(call):
    """Whether it opens text with no encoding. Other `open`s than a path's take a path first."""
    if any(keyword.arg in ("encoding", "fileobj") for keyword in call.keywords):
        return False
    match call.func, call.args:
        case (ast.Attribute(attr="read_text" | "open"), []) | (
            ast.Attribute(attr="write_text"),
            [_],
        ):
            return True
        case (ast.Attribute(attr="open"), [ast.Constant(str(mode))]) | (
            ast.Name("open"),
            [_, ast.Constant(str(mode))],
        ):
            return "b" not in mode and set(mode) <= set("rwaxt+")
        case ast.Name("open"), [_]:
            return True
    return False


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        *((code, True) for code in ("p.read_text()", "p.write_text(t)", "p.open('w')", "open(p)")),
        *((code, False) for code in ("p.read_text('utf-8')", "open(p, 'rb')", "Image.open(p)")),
    ],
)
def test_the_locale_is_noticed(code, verdict):
    assert uses_the_locale(ast.parse(code, mode="eval").body) is verdict


def test_no_text_is_in_the_encoding_of_the_locale():
    assert not [
        f"{path}:{node.lineno}"
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and uses_the_locale(node)
    ]


def test_a_lock_has_one_holder_and_leaves_no_file(tmp_path):
    holders, waited = [], threading.Event()

    def hold(number):
        with locked(tmp_path / "lock", waited.set):
            holders.append(number)
            assert waited.wait(60)
            assert holders.pop() == number
            assert not holders

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(hold, range(12)))
    assert not list(tmp_path.iterdir())


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path, monkeypatch):
    path = tmp_path / "clip"
    path.write_bytes(b"old")
    with path.open("rb") as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        with atomic_path(path) as draft:
            draft.write_bytes(b"new")
    assert path.read_bytes() == b"new"


def test_a_file_that_stays_in_use_is_kept_and_named(tmp_path, monkeypatch):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        tries.append(error)
        raise error

    path, tries = tmp_path / "clip", []
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("time.monotonic", lambda: len(tries))
    with pytest.raises(InputError, match="clip: Access is denied"), atomic_path(path) as draft:
        draft.write_bytes(b"new")
    assert len(tries) > 1
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


UNLOADABLE = """
import sys, hyperray as hr
from hyperray.render.backends.gpu.apis import list_gpus

class Refusing:
    def find_spec(self, name, *_):
        if name == "wgpu":
            raise OSError("no such DLL")

sys.meta_path.insert(0, Refusing())
list_gpus()
try:
    hr.Renderer([], "webgpu")
except hr.BackendError as error:
    print(error)
"""


def test_a_library_that_does_not_load_only_rules_out_its_back_end():
    printed = subprocess.check_output([sys.executable, "-c", UNLOADABLE], text=True)
    assert printed.strip() == "webgpu cannot load: no such DLL; use another back end"
