"""Reading and writing checkpoint files."""

import hashlib
import re
import tarfile
from pathlib import Path

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError, LimitError
from hyperray.core.files import PathLike, as_path, atomic_path
from hyperray.policy import hdf5, tar, tree
from hyperray.policy.tree import Checkpoint as Checkpoint

FORMAT_VERSION = "1"

# A digest follows the end of the HDF5 or tar data, where other readers ignore it. It is checked
# before parsing, because the HDF5 library can crash or hang on a damaged file.
_SEAL = b"hyperray sha256 "
_SEAL_SIZE = len(_SEAL) + 64
_OWN_ATTRIBUTES = {"format_version": FORMAT_VERSION, "checksum": "sha256 at the end of the file"}
_WRITERS = {".h5": hdf5.write, ".hdf5": hdf5.write, ".tar": tar.write}


def _seal(content: bytes | memoryview) -> bytes:
    return _SEAL + hashlib.sha256(content).hexdigest().encode()


def _parse(path: Path) -> Checkpoint:
    if not path.is_file():
        raise InputError("it is not a file" if path.exists() else "there is no such file")
    tree.check_size(path.stat().st_size)
    content = path.read_bytes()
    sealed = content[-_SEAL_SIZE:].startswith(_SEAL)
    if sealed and content[-_SEAL_SIZE:] != _seal(memoryview(content)[:-_SEAL_SIZE]):
        raise InputError("it is damaged: its checksum does not match")
    if content.startswith(hdf5.SIGNATURE):
        checkpoint = hdf5.read(path)
    elif content[257:262] == b"ustar":
        checkpoint = tar.read(content)
    else:
        raise InputError("it is neither HDF5 nor an uncompressed tar archive")
    root = checkpoint.attributes.get("", {})
    if (version := root.pop("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(
            f"it has format version {version[:80]!r}, and this hyperray reads {FORMAT_VERSION}"
        )
    if root.pop("checksum", None) and not sealed:
        raise InputError("it is damaged, or another program has changed it: its checksum is gone")
    return checkpoint


def _respelled(path: str) -> str:
    path = re.sub(r"^example/(input|output)$", r"example/\1s/0", path)
    return re.sub(r"(?<=/)hidden_layer_(\d+)(?=/|$)", r"hidden_layers/\1", path)


def read_checkpoint(path: PathLike) -> Checkpoint:
    """Read a checkpoint, as its `attributes` and `arrays` by path.

    Older spellings of paths become today's.

    Args:
        path: An HDF5 or tar file.
    """
    path = as_path("the checkpoint", path)
    try:
        stored = _parse(path)
    except LimitError as error:
        raise LimitError(f"cannot read the checkpoint {path}: {error}") from None
    except (OSError, RuntimeError, TypeError, ValueError, LookupError, tarfile.TarError) as error:
        raise InputError(f"cannot read the checkpoint {path}: {error}") from None
    return Checkpoint(
        {_respelled(name): texts for name, texts in stored.attributes.items() if texts},
        {_respelled(name): array for name, array in stored.arrays.items()},
    )


def _check(checkpoint: Checkpoint) -> None:
    names = {*checkpoint.attributes, *checkpoint.arrays} - {""}
    groups = set(checkpoint.attributes)
    for name in names:
        parts = name.split("/")
        if {"", ".", "..", "meta", "data"} & set(parts) or not name.isprintable():
            raise InputError(f"{name!r} cannot name a group or an array")
        tree.check_entry(name, 0)
        groups.update("/".join(parts[:depth]) for depth in range(len(parts)))
    tree.check_entry("", len(groups) + len(checkpoint.arrays) - 1)
    for name, array in checkpoint.arrays.items():
        one_of(f"dtype of {name}", array.dtype.name, tree.DTYPES)
        if name in groups:
            raise InputError(f"{name!r} is both a group and an array")
    for name, attributes in checkpoint.attributes.items():
        for key, value in attributes.items():
            if not isinstance(value, str) or "\0" in value:
                raise InputError(f"{key} of {name} must be text, not {value!r}")


def write_checkpoint(path: PathLike, checkpoint: Checkpoint, suffix: str = "") -> None:
    """Write a checkpoint by atomic rename, with a format version and a checksum.

    Args:
        path: An .h5 or .tar file.
        checkpoint: What `read_checkpoint` or `build.assemble` returns.
        suffix: ".h5" or ".tar", which chooses the format in place of the path's own.
    """
    root = checkpoint.attributes.get("", {}) | _OWN_ATTRIBUTES
    attributes = dict(sorted((checkpoint.attributes | {"": root}).items()))
    with atomic_path(path) as draft:
        try:
            write = _WRITERS[one_of("suffix", suffix or Path(path).suffix.lower(), _WRITERS)]
            _check(checkpoint)
            write(draft, Checkpoint(attributes, dict(sorted(checkpoint.arrays.items()))))
        except ValueError as error:
            raise InputError(f"cannot write the checkpoint {path}: {error}") from None
        tree.check_size(draft.stat().st_size + _SEAL_SIZE)
        seal = _seal(draft.read_bytes())
        with draft.open("ab") as file:
            file.write(seal)
