#!/usr/bin/env python3
"""Compare `baked` with a converged `photo` and with the cost of `high`, on the CPU.

    python tools/compare_baked.py SCENE... [--picture compared.png]

The bake is timed with the cache off. PSNR is over the 8-bit `rgb` of all the views together, at
128×80 with the default response. The reference is two independent renders, A and B. `psnr` takes
the mean of (x − A)(x − B), which leaves their noise out, and so is that against a converged
`photo`. `psnr_with_noise` is against their mean as it is. The cost is that of 256 cameras of 64×64
at the benchmark's poses, where the two take turns and each one's best counts. References are kept
in build/baked; delete them when `photo` or a scene changes.
"""

import argparse
import json
import os
import time
from pathlib import Path

import numpy as np
from PIL import Image

import hyperray as hr
from hyperray.drone.benchmark import benchmark_poses
from hyperray.planning.viewpoints import scenic_poses

REFERENCES = Path(__file__).parents[1] / "build/baked"
CAMERA, VIEWS, TURNS = hr.Camera(128, 80, fov=80), 6, 12
FINER = 3  # so that the edges of `baked` converge too: with 12 × 12 samples a pixel


def compare(source: str, samples: int) -> tuple[dict[str, object], list[np.ndarray]]:
    scene = hr.load_scene(source)
    poses = scenic_poses(scene, VIEWS, 0)
    with hr.Renderer(scene, "cpu") as renderer:
        start = time.perf_counter()
        renderer.render(CAMERA, poses[:1], quality="baked")
        seconds, tables = time.perf_counter() - start, renderer._backend._packed[0]
        large = CAMERA.resized(FINER * CAMERA.width, FINER * CAMERA.height)
        fine = renderer.render(large, poses, outputs="radiance", quality="baked", antialias=4)
        shape = VIEWS, CAMERA.height, FINER, CAMERA.width, FINER, 3
        smooth = fine["radiance"].reshape(shape).mean(axis=(2, 4))
        kept = REFERENCES / f"{scene.digest}-{samples}.npy"
        if not kept.exists():
            REFERENCES.mkdir(parents=True, exist_ok=True)
            options = {"quality": "photo", "samples": samples // 2, "outputs": "radiance"}
            halves = [renderer.render(CAMERA, poses, seed=seed, **options) for seed in (0, 1)]
            np.save(kept, [half["radiance"] for half in halves])
        slots = np.zeros(VIEWS, np.uint32)
        baked, a, b, photo = (
            renderer._lit.develop(radiance, poses[:, :3], slots, hr.Response())
            for radiance in (smooth, *np.load(kept), np.load(kept).mean(axis=0))
        )

        small, many = hr.Camera(64, 64), benchmark_poses(scene, 256, 0)
        best = {"high": np.inf, "baked": np.inf}
        for quality in list(best) * TURNS:
            start = time.perf_counter()
            renderer.render(small, many, quality=quality)
            best[quality] = min(best[quality], time.perf_counter() - start)
    shown = baked.astype(float)
    errors = np.mean((shown - a) * (shown - b), axis=(1, 2, 3))
    return {
        "scene": scene.name,
        "bake_s": round(seconds, 1),
        "MB": round((tables.lightmap.nbytes + tables.light_table.nbytes) / 1e6, 1),
        "psnr": round(10 * np.log10(255**2 / errors.mean()), 1),
        "psnr_with_noise": round(10 * np.log10(255**2 / np.mean((shown - photo) ** 2)), 1),
        "worst_view": round(10 * np.log10(255**2 / errors.max()), 1),
        "cost_over_high": round(best["baked"] / best["high"], 2),
    }, [*baked, *photo]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--samples", type=int, default=2048)
    parser.add_argument("--picture", type=Path, help="each scene's baked views, over its photos")
    options = parser.parse_args()
    os.environ["HYPERRAY_CACHE_GB"] = "0"
    pictures = []
    for source in options.scenes:
        figures, views = compare(source, options.samples)
        print(json.dumps(figures), flush=True)
        pictures += views
    if options.picture:
        Image.fromarray(hr.pictures.tile(pictures, VIEWS)).save(options.picture)


if __name__ == "__main__":
    main()
