"""`hyperray export`: a checkpoint as ONNX, a C header or a tar archive."""

from pathlib import Path
from typing import Annotated

from hyperray.cli import options
from hyperray.cli.options import option
from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.core.extras import require_extra
from hyperray.core.files import atomic_path

_SUFFIXES = {"onnx": ".onnx", "c": ".h", "tar": ".tar"}


def _format_of(output: Path, stated: str | None) -> str:
    implied = {suffix: name for name, suffix in _SUFFIXES.items()}.get(output.suffix.lower())
    chosen = one_of("format", stated.lower(), _SUFFIXES) if stated else implied
    if chosen is None:
        raise InputError(f"give --format onnx, c or tar: the name {output} does not say which")
    if implied not in (None, chosen) or output.suffix.lower() in (".h5", ".hdf5"):
        raise InputError(f"--format {chosen} writes a {_SUFFIXES[chosen]} file, unlike {output}")
    return chosen


def export(
    source: options.PolicyName,
    output: Annotated[Path, options.output("The file to write: .onnx, .h or .tar.")],
    format: Annotated[str | None, option("onnx, c or tar.", default="by the file's name")] = None,
    name: Annotated[
        str | None, option("Prefix of a C header's identifiers.", default="the file's name")
    ] = None,
) -> None:
    """Write a trained network as ONNX, as one C99 header, or as a tar checkpoint."""
    from hyperray.policy.c_export import c_header, c_name
    from hyperray.policy.checkpoint import write_checkpoint
    from hyperray.policy.loading import checkpoint_path, load_policy

    chosen, path = _format_of(output, format), checkpoint_path(source)
    if name is not None and chosen != "c":
        raise InputError(f"--name is for C headers, not for --format {chosen}")
    if chosen == "onnx":
        require_extra("learn", "--format onnx", "onnx")
    options.require_distinct({"the checkpoint": path, "--output": output})
    model = load_policy(path)._model
    if chosen == "tar":
        write_checkpoint(output, model.checkpoint, ".tar")
    else:
        with atomic_path(output) as draft:
            if chosen == "onnx":
                from hyperray.policy.onnx_export import onnx_file

                draft.write_bytes(onnx_file(model))
            else:
                name = c_name(output.stem) if name is None else name
                header = c_header(model, name)
                draft.write_bytes(header.encode())
    graph = model.network.graph
    inputs = ", ".join(f"{each.name!r} {each.dtype} {each.value.shape}" for each in graph.inputs)
    rate = f", every {model.dt:g} s" if model.dt else ""
    options.wrote(output, f"{output.stat().st_size:,} bytes")
    print(f"{inputs} -> {model.result_name} {graph.output.shape}{rate}")
    if name:
        print(f"call {name}_reset, then {name}_step")
        if f"void {name}_drone_init(" in header:
            print(
                f"or, to have that input built from a {name}_estimate of 13 floats, "
                f"call {name}_drone_init, then {name}_drone_step"
            )
