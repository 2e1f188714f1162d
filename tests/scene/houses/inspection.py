"""What must hold in any house, measured on its triangles against what its JSON says."""

import dataclasses

import numpy as np
from scipy import ndimage
from scipy.sparse.csgraph import connected_components

import hyperray as hr
from hyperray.render.probe import Probe

SHELL = {"Wall", "Floor", "Ceiling", "Doorway", "Doorframe", "Window"}
OUTDOORS = {"Roof", "Ground", "Fence", "Hedge", "Tree"}
FLYING_HEIGHTS = (1.2, 1.4, 1.6)


def xyz(point):
    return np.array([point["x"], point["z"], point["y"]], float)


def outline(room):
    return np.array([xyz(corner)[:2] for corner in room["floorPolygon"]])


def depth_inside(corners, points):
    """How far each point is inside a polygon; negative outside."""
    a, b = corners[:, None] - points[:, :2], np.roll(corners, -1, 0)[:, None] - points[:, :2]
    swept = np.arctan2(a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0], (a * b).sum(-1)).sum(0)
    share = np.clip((a * (a - b)).sum(-1) / ((b - a) ** 2).sum(-1), 0, 1)
    distance = np.linalg.norm(a + share[..., None] * (b - a), axis=-1).min(0)
    return np.where(abs(swept) > np.pi, distance, -distance)


def world_vertices(instance):
    vertices = np.concatenate([mesh.vertices for mesh in instance.meshes])
    return vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]


def furniture(scene):
    return [
        item for item in scene.instances if scene.classes[item.class_id] not in SHELL | OUTDOORS
    ]


def indoors(scene):
    """Without the garden, the roof and the outer faces of the walls."""
    items = (item for item in scene.instances if scene.classes[item.class_id] not in OUTDOORS)
    return dataclasses.replace(scene, instances=[i for i in items if "exterior" not in i.name])


def holes(house, key):
    """Each door or window: its entry, the middle of its lower edge, its axes, and its size."""
    walls = {wall["id"]: wall for wall in house["walls"]}
    for entry in house[key] or []:
        start, end = map(xyz, walls[entry["wall0"]]["polygon"][:2])
        along = (end - start) * (1, 1, 0) / np.linalg.norm((end - start)[:2])
        box = entry.get("boundingBox")
        low, high = map(xyz, (box["min"], box["max"]) if box else entry["holePolygon"])
        foot = start + along * (low[0] + high[0]) / 2 + (0, 0, low[2])
        yield entry, foot, np.array([along, np.cross((0, 0, 1), along), (0, 0, 1)]), high - low


def doorway_clearance(house, renderer, reach):
    """The least clearance on lines that pass `reach` metres through each open doorway."""
    lines = [
        foot + np.linspace(-reach, reach, 21)[:, None] * axes[1] + (0, 0, height)
        for door, foot, axes, _ in holes(house, "doors")
        if door.get("openness", 1) == 1
        for height in FLYING_HEIGHTS
    ]
    return renderer.clearance(lines).min() if lines else np.inf


def unreachable_rooms(house, scene, renderer, clearance):
    """Rooms that a level flight at 1.4 m cannot reach from the largest open space."""
    step = 0.1
    x, y = (np.arange(low, high, step) for low, high in indoors(scene).bounds.T[:2])
    points = np.stack(np.broadcast_arrays(x[:, None], y, 1.4), -1).reshape(-1, 3)
    inside = np.array([depth_inside(outline(room), points) for room in house["rooms"]])
    # With half a step to spare, the line between two neighbouring points is clear too.
    free = (renderer.clearance(points, max_distance=1) > clearance + step / 2) & (
        inside.max(0) > -0.05
    )
    labels = ndimage.label(free.reshape(len(x), len(y)))[0].ravel()
    reached = labels == np.bincount(labels[free]).argmax()
    shares = [reached[free & (depth > 0)].mean() for depth in inside]
    return [room["id"] for room, share in zip(house["rooms"], shares, strict=True) if share < 0.7]


def indoor_rays(house, scene, renderer, count):
    random = np.random.default_rng(0)
    points = random.uniform(*indoors(scene).bounds, (3000, 3))
    inside = np.max([depth_inside(outline(room), points) for room in house["rooms"]], axis=0)
    inside[points[:, 2] < 0] = 0  # a doorstep reaches below the floor
    points = points[(inside > 0.12) & (renderer.clearance(points, max_distance=0.1) > 0.02)]
    return points[random.integers(len(points), size=count)], random.normal(size=(count, 3))


def leaks(house, scene, renderer, count):
    """Rays from indoors that leave, or that get behind a wall. Glass and shut doors stop them."""
    hits = renderer.raycast(*indoor_rays(house, scene, renderer, count))
    walls = [i for i, item in enumerate(scene.instances) if scene.classes[item.class_id] == "Wall"]
    outer = [index for index in walls if "exterior" in scene.instance_names[index]]
    outer += [
        i for i, item in enumerate(scene.instances) if scene.classes[item.class_id] in OUTDOORS
    ]
    return int((np.isinf(hits["range"]) | np.isin(hits["instance"], outer)).sum())


def ambiguous_pairs(house, scene, renderer, count):
    """Objects whose faces coincide, found by numbering the instances the other way round."""
    rays = indoor_rays(house, scene, renderer, count)
    with hr.Renderer(
        dataclasses.replace(scene, instances=scene.instances[::-1]), backend="cpu"
    ) as other:
        reverse = other.raycast(*rays)
    forward, names = renderer.raycast(*rays), scene.instance_names
    differ = forward["instance"] != len(names) - 1 - reverse["instance"]
    pairs = zip(forward["instance"][differ], reverse["instance"][differ], strict=True)
    found = [(names[a], names[::-1][b]) for a, b in pairs]
    return {pair for pair in found if found.count(pair) > 1}  # one ray may just hit a seam


def through_walls(house, scene):
    """Furniture that is not wholly in one room, between the faces of its walls."""
    top = max(xyz(corner)[2] for wall in house["walls"] for corner in wall["polygon"])
    outlines, faults = list(map(outline, house["rooms"])), []
    for item in furniture(scene):
        points = world_vertices(item)
        room = max(
            outlines, key=lambda corners: depth_inside(corners, item.transform[None, :3, 3])[0]
        )
        if (
            depth_inside(room, points).min() < 0.05
            or not -1e-4 < points[:, 2].min() < points[:, 2].max() < top
        ):
            faults.append(item.name)
    return faults


def in_doorways(house, scene):
    """Furniture whose bounds come within 0.8 m of a doorway; a rug may come nearer."""
    faults, items = [], [(item.name, world_vertices(item)) for item in furniture(scene)]
    for _, foot, axes, (width, _, height) in holes(house, "doors"):
        for name, points in items:
            local, reach = (points - foot) @ axes.T, 0.3 if name.startswith("Rug") else 0.8
            low, high = local.min(0), local.max(0)
            if (low < (width / 2, reach, height)).all() and (high > (-width / 2, -reach, 0)).all():
                faults.append(name)
    return faults


def in_mid_air(scene, reach=0.05):
    """Furniture whose bounds do not lead, through others' bounds, to a wall, floor or ceiling."""
    points = [world_vertices(item) for item in scene.instances]
    low, high = np.array([[each.min(0), each.max(0)] for each in points]).swapaxes(0, 1)
    _, groups = connected_components(
        (np.maximum(low[:, None] - high, low - high[:, None]) < reach).all(-1)
    )
    held = groups[[scene.classes[item.class_id] in SHELL for item in scene.instances]]
    return [scene.instance_names[index] for index in np.flatnonzero(~np.isin(groups, held))]


def contacts(scene, reach=0.004):
    """For each object: its name, the gap below it, the gap to anything, and what it cuts into."""
    # Fitted units are scribed over the skirting and the cornice, which are a wall's second mesh.
    items = [
        dataclasses.replace(item, meshes=item.meshes[0]) if item.name.startswith("wall") else item
        for item in indoors(scene).instances
    ]
    points = list(map(world_vertices, items))
    low, high = np.array([[each.min(0), each.max(0)] for each in points]).swapaxes(0, 1)
    near = (np.maximum(low[:, None] - high, low - high[:, None]) < 0.05).all(-1)
    np.fill_diagonal(near, False)
    for item, vertices, others in zip(items, points, near, strict=True):
        if scene.classes[item.class_id] in SHELL:
            continue
        around = hr.Scene([items[index] for index in np.flatnonzero(others)], classes=scene.classes)
        probe = Probe(around)
        feet = vertices[vertices[:, 2] < vertices[:, 2].min() + 0.03]
        below = probe.raycast(np.add(feet, (0, 0, 0.02)), (0, 0, -1))["range"].min() - 0.02
        starts = np.cumsum([0, *(len(mesh.vertices) for mesh in item.meshes)])
        faces = np.concatenate([m.faces + n for m, n in zip(item.meshes, starts, strict=False)])
        # Half a millimetre toward the middle, so that faces that only touch do not count.
        inner = vertices + 0.0005 * np.sign((vertices.min(0) + vertices.max(0)) / 2 - vertices)
        a, b = inner[faces.ravel()], inner[np.roll(faces, 1, 1).ravel()]
        lengths = np.linalg.norm(b - a, axis=1)
        long = lengths > 2 * reach
        ways = (b - a)[long] / lengths[long, None]
        # An edge cuts a surface if it goes on for `reach` on both sides of it.
        hits = probe.raycast(a[long] + reach * ways, ways, lengths[long] - 2 * reach)
        depth = np.minimum(hits["range"], lengths[long] - 2 * reach - hits["range"]) + reach
        steep = np.abs((hits["normal"] * ways).sum(1)) * np.where(depth > 0, depth, 0) > reach / 2
        cut = {around.instance_names[index] for index in np.unique(hits["instance"][steep])}
        yield item.name, below, probe.clearance(vertices).min(), cut
