"""`hyperray info`: what a scene holds, and a plan of it."""

import contextlib
import textwrap
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from hyperray.cli.options import (
    DEFAULT_SCENE,
    AsJson,
    SceneName,
    counted,
    option,
    print_json,
    wrote,
)
from hyperray.cli.scene_options import LoadScene, with_scene_options
from hyperray.core.checks import real_number
from hyperray.core.files import atomic_path, require_suffix
from hyperray.core.poses import MAX_COORDINATE
from hyperray.render.default_light import with_default_light
from hyperray.scene.dome import Dome
from hyperray.scene.scene import Scene
from hyperray.scene.splats.upright import floors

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
    """Report a scene's triangles, splats, bounds, classes, lights, and what was skipped."""
    require_suffix("the plan's name", plan, ".png")
    real_number("--clearance", clearance, 0, MAX_COORDINATE / 10)
    real_number("--height", height or 0, -MAX_COORDINATE, MAX_COORDINATE)
    with atomic_path(plan) if plan else contextlib.nullcontext() as draft:
        scene = load(source)
        if draft:
            from hyperray.cli.top_view import draw_top_view

            draw_top_view(scene, height, clearance).save(draft, "PNG")
    report = _report(scene) | (_scan_report(scene) if scene.splats else {})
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
    if plan:
        wrote(plan, "the plan, with free space in green")


def _report(scene: Scene) -> dict[str, object]:
    meshes = {mesh for instance in scene._drawn.instances for mesh in instance.meshes}
    materials = {mesh.material for mesh in meshes}
    images = {texture.image for material in materials for texture in material.textures.values()}
    return {
        "name": scene.name,
        "triangles": scene._drawn.triangles,
        "splats": scene.splats,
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


def _scan_report(scene: Scene) -> dict[str, object]:
    floor = floors.get(scene)
    return {
        "proxy_triangles": scene.triangles - scene._drawn.triangles,
        "up": floor and floor.axis,
        "tilt": floor and round(floor.tilt, 1),
        "ceiling": floor and floor.ceiling,
    }


def _scan_lines(report: dict[str, Any]) -> list[tuple[str, str]]:
    up = "no floor was found; if it stands wrongly, set --up"
    if report["up"]:
        up = f"by its floor, --up {report['up']}; as loaded, that floor tilts by {report['tilt']}°"
    scale = "a scan's unit may not be the metre; check a length that you know, and set --scale"
    if report["ceiling"]:
        scale = f"its ceiling is {report['ceiling']:.3g} m over the floor; if not, set --scale"
    count = f"{report['splats']:,}, with a proxy of {report['proxy_triangles']:,} triangles"
    return [("splats", count), ("up", up), ("scale", scale)]


def _default_light(scene: Scene) -> str | None:
    lit = with_default_light(scene._drawn)
    if lit is scene._drawn:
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
    is_drawn = scene.triangles or scene.splats
    lines = [
        ("scene", scene.name),
        ("triangles", f"{report['triangles']:,}{'' if is_drawn else ': there is nothing to draw'}"),
        *(_scan_lines(report) if scene.splats else []),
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
