"""`hyperray info`: what a scene holds, and a plan of it."""

import contextlib
import textwrap
from collections import Counter
from pathlib import Path
from typing import Annotated

from hyperray.cli.options import DEFAULT_SCENE, AsJson, SceneName, counted, option, print_json
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import real_number
from hyperray.core.files import atomic_path, require_suffix
from hyperray.core.poses import MAX_COORDINATE
from hyperray.render.default_light import with_default_light
from hyperray.scene.dome import Dome
from hyperray.scene.scene import Scene

_WIDTH = 100


@with_scene_options
def info(
    load: LoadScene,
    source: SceneName = DEFAULT_SCENE,
    plan: Annotated[
        Path | None, option("Draw a top-down plan, with free space.", metavar="FILE.png")
    ] = None,
    height: Annotated[
        float | None, option("Where the plan cuts.", metavar="Z", default="eye level")
    ] = None,
    clearance: Annotated[float, option("Metres that free space keeps from any surface.")] = 0.3,
    names: Annotated[bool, option("List every instance too.", "--names")] = False,
    as_json: AsJson = False,
) -> None:
    """Report a scene's triangles, instances, bounds, classes and lights, and what was skipped."""
    require_suffix("the plan's name", plan, ".png")
    real_number("--clearance", clearance, 0, MAX_COORDINATE / 10)
    real_number("--height", height or 0, -MAX_COORDINATE, MAX_COORDINATE)
    with atomic_path(plan) if plan else contextlib.nullcontext() as draft:
        scene = load(source)
        if draft:
            from hyperray.cli.top_view import draw_top_view

            draw_top_view(scene, height, clearance).save(draft, "PNG")
    report = _report(scene)
    if names:
        report["instance_names"] = scene.instance_names
        report["instance_classes"] = [instance.class_id for instance in scene.instances]
    if as_json:
        print_json(report)
    else:
        for label, text in _lines(scene, report):
            # Names come from the file, so they must not reach the terminal as control codes.
            shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
            first, rest = f"{label:<11}", " " * 11
            print(textwrap.fill(shown, _WIDTH, initial_indent=first, subsequent_indent=rest))


def _report(scene: Scene) -> dict[str, object]:
    meshes = {mesh for instance in scene.instances for mesh in instance.meshes}
    materials = {mesh.material for mesh in meshes}
    images = {texture.image for material in materials for texture in material.textures.values()}
    return {
        "name": scene.name,
        "triangles": scene.triangles,
        "instances": len(scene.instances),
        "bounds": (scene.bounds + 0.0).tolist(),
        "origin": scene.origin.tolist(),
        "crs": scene.crs,
        "meshes": len(meshes),
        "materials": len(materials),
        "images": len(images),
        "taxonomy": scene.taxonomy,
        "classes": scene.classes,
        "class_instances": _class_instances(scene),
        "lights": len(scene.lights),
        "default_light": _default_light(scene),
        "exposure": scene.exposure,
        "skipped": scene.skipped,
        "digest": scene.digest,
    }


def _default_light(scene: Scene) -> str | None:
    lit = with_default_light(scene)
    if lit is scene:
        return None
    count = sum(light.kind == "area" for light in lit.lights)
    lamps = f"{counted(count, 'lamp')} in its rooms"
    if not isinstance(lit.background, Dome):
        return lamps
    return f"{lamps}, and a clear day outside" if count else "a clear day"


def _class_instances(scene: Scene) -> Counter[int]:
    return Counter(sorted(instance.class_id for instance in scene.instances))


def _lines(scene: Scene, report: dict[str, object]) -> list[tuple[str, str]]:
    low, high = (
        ", ".join(f"{value + 0.0:.4g}" for value in corner) for corner in scene.bounds.round(6)
    )
    size = " × ".join(f"{value:.4g}" for value in scene.bounds[1] - scene.bounds[0])
    origin = ", ".join(f"{value:.12g}" for value in scene.origin)
    kinds = Counter(light.kind for light in scene.lights)
    lights = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    lights = f"{lights}; exposure {scene.exposure:g}" if lights else "none; defaults apply"
    if report["default_light"]:
        lights += f"; photo and baked give it {report['default_light']}"
    used = ", ".join(f"{scene.classes[i]}×{n}" for i, n in _class_instances(scene).items())
    lines = [
        ("scene", scene.name),
        ("triangles", f"{scene.triangles:,}" if scene.triangles else "0: there is nothing to draw"),
        *((key, f"{report[key]:,}") for key in ("instances", "meshes", "materials", "images")),
        ("bounds", f"({low}) to ({high}): {size} m"),
        *(
            [("origin", f"({origin}) in {scene.crs or 'an unknown CRS'}")]
            if scene.origin.any()
            else []
        ),
        ("lights", lights),
        ("classes", f"{used} (taxonomy {scene.taxonomy})" if scene.taxonomy else used or "none"),
        *(("skipped", f"{what}: {count:,}") for what, count in scene.skipped.items()),
        *([] if scene.skipped else [("skipped", "nothing")]),
        ("digest", scene.digest),
    ]
    if "instance_names" in report:
        for index, instance in enumerate(scene.instances):
            lines.append((str(index), f"{instance.name} ({scene.classes[instance.class_id]})"))
    return lines
