"""Small scenes whose free space is known on paper."""

import numpy as np

import hyperray as hr

HEIGHT = 2.6
WARDROBE = (0.2, 2.2, 0), (2.0, 3.8, 2.2)


def slab(low, high):
    return hr.Instance(hr.shapes.box(np.subtract(high, low)), np.add(low, high) / 2)


def within(points, low, high):
    return ((points > low) & (points < high)).all(axis=1)


def distance_to_slabs(points, slabs):
    """Exact distances to axis-aligned boxes; zero inside one."""
    low, high = np.array(slabs, float).transpose(1, 0, 2)
    gaps = np.maximum(np.maximum(low - points[:, None], points[:, None] - high), 0)
    return np.linalg.norm(gaps, axis=2).min(axis=1)


def flat_slabs(ceiling=True, door=0.9):
    """Three 4 m rooms in a row along X, with staggered doors, on a wide lawn."""
    slabs = [
        ((-100, -100, -0.2), (100, 100, 0)),
        ((-0.1, -0.1, 0), (12.1, 0, HEIGHT)),
        ((-0.1, 4, 0), (12.1, 4.1, HEIGHT)),
        ((-0.1, 0, 0), (0, 4, HEIGHT)),
        ((12, 0, 0), (12.1, 4, HEIGHT)),
        WARDROBE,
        ((5.5, 0.1, 0), (7, 0.9, 0.75)),
        ((10.5, 0.1, 0), (11.9, 0.6, 1.8)),
    ]
    for x, y in ((4, 0.53), (8, 2.61)):
        slabs += [
            ((x - 0.05, 0, 0), (x + 0.05, y, HEIGHT)),
            ((x - 0.05, y + door, 0), (x + 0.05, 4, HEIGHT)),
            ((x - 0.05, y, 2), (x + 0.05, y + door + 1e-3, HEIGHT)),
        ]
    return [*slabs, ((-0.6, -0.6, HEIGHT), (12.6, 4.6, HEIGHT + 0.2))] if ceiling else slabs


def scene_of(slabs):
    return hr.Scene([slab(*corners) for corners in slabs])
