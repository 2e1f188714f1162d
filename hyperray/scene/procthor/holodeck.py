"""Holodeck's houses: ProcTHOR's schema, with objects that a language model named.

Their asset ids are mostly Objaverse's, which say nothing. An object's own id is `NAME-N (ROOM)`,
or `NAME-N|` before the id of what carries it, or `ceiling (ROOM)`.
"""

import dataclasses
import re

import numpy as np

from hyperray.scene.entries import Entry
from hyperray.scene.furniture.catalog import KINDS, UNKNOWN, kind_named, kind_spelled
from hyperray.scene.procthor.house import Description, Item, Mount

_ID = re.compile(r"(?P<name>[^|]{1,200}?)(?:-\d+)?(?:\|(?P<carrier>.+ \(.*\))| \(.*\))")
_OBJAVERSE_ID = re.compile(r"[0-9a-f]{32}")
_FLOOR_MARGIN = 0.1  # the solver adds this many metres to a floor object's width and depth
_MAX_SIDE = 100.0

# Everyday names for the kinds that ProcTHOR calls something else.
_SYNONYMS = {
    "ArmChair": "recliner loungechair accentchair readingchair beanbag beanbagchair",
    "Bathtub": "tub",
    "Bed": "crib cot daybed bunkbed mattress",
    "Book": "notebook magazine textbook cookbook novel journal",
    "Box": "crate chest carton trunk",
    "Cart": "trolley",
    "CeilingLight_Pendant": "chandelier pendantlight pendantlamp",
    "CellPhone": "phone smartphone",
    "Chair_Office": "deskchair computerchair gamingchair swivelchair",
    "ClothesDryer": "dryer",
    "CoatRack": "coatstand hatstand",
    "CoffeeMachine": "coffeemaker espressomachine",
    "CounterTop": "counter island kitchenisland",
    "Curtains": "curtain drape",
    "Desk": "workbench workstation",
    "DeskLamp": "lamp tablelamp",
    "Desktop": "computer monitor",
    "DiningTable": "table",
    "Dresser": "chestofdrawer drawer",
    "Dresser_Sideboard": "sideboard buffet credenza",
    "FloorLamp": "standinglamp",
    "Fridge": "refrigerator freezer",
    "GarbageCan": "trashcan trashbin wastebasket wastebin dustbin",
    "HousePlant": "plant fern succulent cactus",
    "Kettle": "teapot",
    "LaundryHamper": "hamper laundrybasket",
    "Microwave": "microwaveoven",
    "Ottoman": "pouf bench",
    "Painting": "art artwork picture poster print photo photograph pictureframe photoframe canvas",
    "Pillow": "cushion",
    "Rug": "carpet mat",
    "ShelvingUnit": "bookshelf bookcase shelving",
    "SideTable": "nightstand bedsidetable endtable consoletable",
    "Sink": "basin washbasin",
    "Sofa": "couch loveseat sectional settee",
    "Statue": "sculpture figurine",
    "Stove": "oven cooker",
    "TVStand": "tvcabinet tvunit mediaconsole entertainmentcenter",
    "Television": "tv",
    "Vase": "flowerpot",
    "Vase_Flowers": "flower bouquet",
    "Wardrobe": "closet armoire cupboard",
    "WashingMachine": "washer",
}
_KINDS_BY_WORD = {word: kind for kind, words in _SYNONYMS.items() for word in words.split()}
_MOUNTED: dict[tuple[str, Mount | None], str] = {
    ("DeskLamp", "floor"): "FloorLamp",
    ("Shelf", "floor"): "ShelvingUnit",
    ("ShelvingUnit", "wall"): "Shelf",
    ("Television", "wall"): "Television_Wall",
}


class Describer:
    """Adds to each of a house's items what Holodeck's keys say of it, if it has them."""

    def __init__(self, house: Entry) -> None:
        self._items: dict[str, Item] = {}
        self._mounts: dict[str, Mount] = {}
        mounts: tuple[Mount, ...] = ("floor", "wall", "ceiling")
        for mount in mounts:
            listed = house.children(f"{mount}_objects")
            self._mounts |= {entry.text("id", ""): mount for entry in listed}

    def described(self, item: Item, entry: Entry) -> Item:
        named = _ID.fullmatch(item.id[:500])
        carrier = self._items.get(named["carrier"]) if named else None
        is_opaque = _OBJAVERSE_ID.fullmatch(item.asset_id) is not None
        if not named or not ("object_name" in entry or is_opaque or carrier):
            return item
        mount = self._mounts.get(item.id, "ceiling" if named["name"] == "ceiling" else None)
        kind = UNKNOWN if is_opaque else kind_named(item.asset_id)
        if mount == "ceiling":
            kind = "CeilingLight_Pendant"
        elif kind == UNKNOWN:
            kind = _kind_called(named["name"])
        if mount is None and not named["carrier"]:
            mount = _likely_mount(kind, item.centre[2])
        description = Description(
            _MOUNTED.get((kind, mount), kind), mount, _footprint(entry, item, mount)
        )
        item = dataclasses.replace(item, description=description, parent=item.parent or carrier)
        self._items[item.id] = item
        return item


def _kind_called(name: str) -> str:
    """The last words of a phrase tell what it is: a desk chair is no desk."""
    words = re.findall(r"[a-z]+", name.lower())
    heads = re.split(r" (?:with|for|on|in) ", " ".join(words))[0].split(" of ")
    for phrase in (["".join(words)], *map(str.split, heads)):  # a vase of tulips, a pile of books
        for start in range(len(phrase)):
            tail = "".join(phrase[start:])
            singulars = tail.removesuffix("s"), tail.removesuffix("es"), re.sub("ves$", "f", tail)
            for word in (tail, *singulars):
                if kind := _KINDS_BY_WORD.get(word) or kind_spelled(word):
                    return kind
    return UNKNOWN


def _likely_mount(kind: str, height: float) -> Mount | None:
    """For a file without Holodeck's lists. A floor object's centre is at half its height."""
    if KINDS[kind].stance == "wall" or kind == "Television":
        return "wall" if height > (1.05 if kind in ("Cabinet", "Shelf") else 0.7) else "floor"
    if height > 1.3:
        return "wall"
    can_stand = kind in (UNKNOWN, "DeskLamp", "Statue") or height < 2 * KINDS[kind].size[2]
    return "floor" if can_stand else None


def _footprint(entry: Entry, item: Item, mount: Mount | None) -> tuple[float, float] | None:
    """Width and depth, from the corners of the box that the solver placed, in centimetres."""
    if "vertices" not in entry:
        return None
    corners = [
        Entry({"vertices": corner}, entry.place).numbers("vertices", (0, 0))
        for corner in entry.array("vertices")[:5]
    ]
    if len(corners) < 4:
        raise entry.wrong("vertices", "the corners of a box")
    sides = np.ptp(np.array(corners) @ item.axes[:2, :2], axis=0) / 100
    width, depth = (sides - _FLOOR_MARGIN * (mount == "floor")).clip(0.01, _MAX_SIDE).tolist()
    return width, depth
