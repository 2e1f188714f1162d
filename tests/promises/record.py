"""Records what a release promises, in tests/promises/releases/NAME.

With that release installed, from a checkout that has this file:

    python -P tests/promises/record.py NAME
"""

import contextlib
import json
import lzma
import os
import pkgutil
import shutil
import socket
import sys
import tarfile
import tempfile
from pathlib import Path

import hyperray  # before the checkout is on the path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.promises import RELEASES, interface, program, stored
from tests.promises.results import flattened
from tests.test_public_names import PUBLIC


def main(name):
    release = RELEASES / name
    release.mkdir(parents=True)
    public = {module: pkgutil.resolve_name(module).__all__ for module in PUBLIC}
    rows = (f"{json.dumps(k)}: {json.dumps(v)}" for k, v in interface.described(public).items())
    (release / "interface.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HYPERRAY_CACHE_DIR"] = f"{scratch}/cache"
        files = Path(scratch, "files")
        files.mkdir()
        with contextlib.chdir(files):
            stored.write()
        _remove_traces_of_this_machine(files)
        with tarfile.open(release / "stored.tar.xz", "w:xz") as archive:
            archive.add(files, ".", filter=_anonymous)
        results = {"program": {}, "stored": {}}
        for kind, parts in (("program", program.PARTS), ("stored", stored.READERS)):
            for key, part in parts.items():
                folder = Path(scratch, f"{kind} {key}")
                shutil.copytree(files, folder) if kind == "stored" else folder.mkdir()
                with contextlib.chdir(folder):
                    results[kind][key] = flattened(part())
    (release / "results.json.xz").write_bytes(lzma.compress(json.dumps(results).encode()))


def _remove_traces_of_this_machine(folder):
    for run in [path.parent for path in folder.glob("*/cmd.txt")]:
        (run / "cmd.txt").write_text("cwd=.\nexecutable=python\nargs=record.py\n")
        (run / "curves.png").unlink()  # large, and never read
        for events in run.glob("events.out.*"):
            events.rename(run / "events.out.tfevents.0")
    private = [folder.parent, Path.cwd(), Path(hyperray.__file__).parent, sys.prefix]
    for path in filter(Path.is_file, folder.rglob("*")):
        content = path.relative_to(folder).as_posix().encode() + path.read_bytes()
        for text in (*private, socket.gethostname()):
            assert str(text).encode() not in content, f"{path} names {text}"


def _anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    main(*sys.argv[1:])
