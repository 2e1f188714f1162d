"""From whatever a user names to a running viewer."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

# First, as it names the missing extra.
from hyperray.core import web  # isort: skip
from hyperray.core.errors import InputError, SceneError
from hyperray.core.files import PathLike
from hyperray.core.threads import thread_count
from hyperray.scene.scene import Scene
from hyperray.scene.sources import load_scene
from hyperray.viewer.server import Viewer
from hyperray.viewer.subject import Subject


def view(
    source: Any,
    port: int = 0,
    *,
    backend: str = "auto",
    gpu: int | None = None,
    threads: int | None = None,
    traces: PathLike = ".",
    **imaging: Any,
) -> Viewer:
    """Serve the viewer on loopback, in the background, and return at once.

    Args:
        source: A `Scene` or its name, a run's or a dataset's folder, or one of hyperray's
            environments.
        port: The port to listen on; by default any free one.
        backend: The back end for a scene. Environments are drawn on the CPU.
        gpu: The GPU's number, for a scene.
        threads: The number of CPU threads; by default all cores.
        traces: The folder for flights that are recorded in a scene.
        **imaging: For a scene, the first `quality`, and `samples`, `bounces`, `denoise` and
            `response`, as for `Renderer.render`.

    Returns:
        The server, which has `url` and `close()`, and works in a `with` block.
    """
    return open_viewer(source, port, (), {}, backend, gpu, threads, Path(traces), imaging)


def open_viewer(
    source: Any,
    port: int,
    names: Sequence[str],
    load: Mapping[str, Any],
    backend: str,
    gpu: int | None,
    threads: int | None,
    traces: Path,
    imaging: Mapping[str, Any],
) -> Viewer:
    """`names` are as in `web.Site`, and `load` holds keywords of `load_scene`."""
    site, threads = web.Site(port=port, names=names), thread_count(threads)
    with contextlib.ExitStack() as stack:
        # Before a scene's long load, so that a taken port fails at once.
        listener = stack.enter_context(web.listen(site))
        subject = _subject(source, load, backend, gpu, threads, traces, imaging)
        stack.callback(subject.close)
        viewer = Viewer(subject, site, listener)
        stack.pop_all()
    return viewer


def _subject(
    source: Any,
    load: Mapping[str, Any],
    backend: str,
    gpu: int | None,
    threads: int,
    traces: Path,
    imaging: Mapping[str, Any],
) -> Subject:
    named = isinstance(source, str | os.PathLike)
    if named and _describes_folder(Path(source)):
        source = Path(source).parent
    if named and (folder := _folder_subject(Path(source), threads)):
        if given := [*(f"--{name}" for name in load), *imaging]:
            folder.close()
            raise InputError(f"{given[0]} is for scenes, which {source} is not")
        return folder
    if named or isinstance(source, Scene):
        from hyperray.viewer.scenes import SceneSubject

        if traces.exists() and not traces.is_dir():
            raise InputError(f"traces are saved in a folder, which {traces} is not")
        name = os.fspath(source) if named else None
        scene = source if name is None else _scene(name, load)
        return SceneSubject(scene, name, load, backend, gpu, threads, traces, imaging)
    if not hasattr(source, "step"):
        raise InputError(
            f"the viewer shows a scene, a run, a dataset or an environment, not {source!r:.80}"
        )
    if imaging:
        raise InputError(f"{next(iter(imaging))} is for scenes, and not for an environment")
    from hyperray.viewer.environments import EnvironmentSubject

    return EnvironmentSubject(source, threads)


def _describes_folder(path: Path) -> bool:
    """Whether it is a dataset's manifest or a run's settings, and not a scene of the same name."""
    if path.name not in ("manifest.json", "config.json"):
        return False
    from hyperray.datasets.storage.manifest import MANIFEST, read_manifest
    from hyperray.learn.runs import read_config

    try:
        (read_manifest if path.name == MANIFEST else read_config)(path.parent)
    except InputError:
        return False
    return True


def _folder_subject(folder: Path, threads: int) -> Subject | None:
    if os.path.lexists(folder / "manifest.json"):
        from hyperray.viewer.datasets import DatasetSubject

        return DatasetSubject(folder.absolute())
    if os.path.lexists(folder / "config.json"):
        from hyperray.viewer.runs import RunSubject

        return RunSubject(folder.absolute(), threads)
    return None


def _scene(name: str, load: Mapping[str, Any]) -> Scene:
    try:
        return load_scene(name, **load)
    except (InputError, SceneError) as error:
        if Path(name).is_dir():
            raise InputError(
                f"{name} is no run (it has no config.json), no dataset (no manifest.json) "
                f"and no scene: {error}"
            ) from None
        if not os.path.lexists(name) and not set(name) & set(":#@*?["):
            raise InputError(f"there is no scene, run or dataset at {name}") from None
        raise
