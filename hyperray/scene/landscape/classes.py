"""The classes of forests, towns and terrain. Datasets store their ids, so new ones go last."""

TAXONOMY = "hyperray-outdoors"

_NAMES = """
    unknown Ground Trail Road RoadMarking Pavement Lawn
    Beech Oak Birch Pine Spruce Bush Fern Grass Rock FallenTrunk Stump Woodland
    House Block Shed Church Fence Hedge Car Van Truck StreetLamp Pole PowerLine Bench
"""
CLASSES = dict(enumerate(_NAMES.split()))
CLASS_IDS = {name: class_id for class_id, name in CLASSES.items()}
