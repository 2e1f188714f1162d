"""`hyperray convert`: any scene as one uncompressed GLB."""

from pathlib import Path
from typing import Annotated

from hyperray.cli import options
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.errors import InputError
from hyperray.core.files import atomic_path, require_suffix


@with_scene_options
def convert(
    load: LoadScene,
    source: options.SceneName,
    output: Annotated[Path, options.output("The .glb file to write.")],
) -> None:
    """Write any scene as one uncompressed GLB, with its labels."""
    from hyperray.scene.gltf.writer import write_glb

    require_suffix("the output's name", output, ".glb")
    if output.resolve() == Path(source).resolve():
        raise InputError(f"{output} is the scene itself, and converting drops what hyperray skips")
    with atomic_path(output) as draft, draft.open("wb") as file:
        scene = load(source)
        write_glb(scene, file)
    counts = {"instance": len(scene.instances), "triangle": scene._drawn.triangles}
    counts |= {"splat": scene.splats} if scene.splats else {}
    options.wrote(output, ", ".join(options.counted(n, noun) for noun, n in counts.items()))
