"""The options of `load_scene`, declared once for every command that takes a scene."""

import functools
import inspect
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from hyperray.cli.options import given, option_group
from hyperray.scene.reading import SceneWarning
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene

LoadScene = Callable[[str], Scene]

# The keyword of `load_scene`, its type, its metavar and its help.
_OPTIONS: list[tuple[str, type, str, str]] = [
    ("scale", float, "S", "Metres for each of the file's units, such as 0.001 for millimetres."),
    ("up", str, "AXIS", "The file's axis that points up: x, y, z, -x, -y or -z; or X,Y,Z."),
    ("crop", str, "X,Y,Z,X,Y,Z", "For a scan: the lowest and highest corner of the box to keep."),
    ("exposure", float, "E", "Multiplies every light; by default it is chosen to suit them."),
    ("classes", Path, "FILE", "JSON rules from the names of objects to classes."),
    ("remap", str, "FILE", "JSON rules from the scene's classes to other classes, or coco."),
    ("assets", Path, "DIR", "For a ProcTHOR house: a folder of GLBs named after its asset ids."),
    ("asset_database", Path, "FILE", "For a ProcTHOR house: the asset-database.json with sizes."),
    ("skip_bad_textures", bool, "", "Load a model without the textures that cannot be read."),
    ("orthophoto", Path, "FILE", "For a GeoTIFF of heights: the GeoTIFF that shows it from above."),
    ("crs", str, "CODE", "The map that a mesh's coordinates are in, such as EPSG:32632."),
    ("dome", str, "SKY", "A .hdr or .exr panorama, or clear, overcast, dusk or night."),
    ("sun", str, "AZIMUTH,ELEVATION", "In degrees; an azimuth of 0 is toward +Y, and 90 is +X."),
]


def given_options(load: LoadScene) -> dict[str, Any]:
    """The keywords of `load_scene` that a command's `load` holds."""
    return dict(cast("functools.partial[Scene]", load).keywords)


def warn_if_shadowless(scene: Scene, quality: str) -> None:
    if quality == "very_high" and not any(light.casts_shadows for light in scene.lights):
        warnings.warn(
            f"{scene.name or 'the scene'} has no light that casts a shadow, so very_high shows "
            "none; add one with --dome clear or --sun AZIMUTH,ELEVATION, or use --quality baked",
            SceneWarning,
            stacklevel=2,
        )


def _parameter(name: str, kind: Any, metavar: str, text: str) -> inspect.Parameter:
    flag = "--" + name.replace("_", "-")
    option = typer.Option(
        flag, metavar=metavar or None, help=text, rich_help_panel="Loading the scene"
    )
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _loader(**options: object) -> LoadScene:
    return functools.partial(load_scene, **given(**options))


# Replaces a command's `load: LoadScene` parameter with the options, and fills it from them.
with_scene_options = option_group("load", [_parameter(*option) for option in _OPTIONS], _loader)
# Likewise for `sky`, a dictionary, in a command that loads scenes with no other option.
with_sky_options = option_group(
    "sky", [_parameter(*option) for option in _OPTIONS if option[0] in ("dome", "sun")], given
)
