"""The semantic classes of every house."""

TAXONOMY = "hyperray-house"

# A class's id is its place here, and datasets store the ids: add new names only at the end.
_NAMES = """
unknown Wall Floor Ceiling Doorway Doorframe Window
AlarmClock AluminumFoil Apple ArmChair Backsplash BaseballBat BasketBall Bathtub Bed Blinds Book
Boots Bottle Bowl Box Bread ButterKnife CD Cabinet Candle Cart CeilingLight CellPhone Chair Clock
Cloth ClothesDryer CoatRack CoffeeMachine CoffeeTable CounterTop CreditCard Cup Curtains
CuttingBoard Desk DeskLamp Desktop DiningTable DishSponge DogBed Dresser Dumbbell Egg Faucet
Fireplace FloorLamp Footstool Fork Fridge GarbageBag GarbageCan HandTowel HandTowelHolder
HousePlant Kettle KeyChain Knife Ladle Laptop LaundryHamper Lettuce LightSwitch Microwave Mirror
Mug Newspaper Ottoman Painting Pan PaperTowelRoll Pen Pencil PepperShaker Pillow Plate Plunger Pot
Potato Radiator RangeHood RemoteControl RoomDecor Rug Safe SaltShaker ScrubBrush Shelf
ShelvingUnit Shower ShowerCurtain ShowerHead SideTable Sink SoapBar SoapBottle Sofa Spatula Spoon
SprayBottle Statue Stool Stove TVStand TableTopDecor TeddyBear Television TennisRacket TissueBox
Toaster Toilet ToiletPaper ToiletPaperHanger Tomato Towel TowelHolder VacuumCleaner Vase Wardrobe
WashingMachine Watch WateringCan WineBottle
"""

CLASSES = dict(enumerate(_NAMES.split()))
# Only version 2 lists these, since the table is a part of every older house's digest.
_ADDED = "Banana Flowers Keyboard Orange WineGlass Roof Ground Fence Hedge Tree"
V2_CLASSES = dict(enumerate([*CLASSES.values(), *_ADDED.split()]))
CLASS_IDS = {name: class_id for class_id, name in V2_CLASSES.items()}


def class_of(kind: str) -> str:
    """The class of an entry in the furniture catalog."""
    return kind.partition("_")[0]


def instance_name(class_name: str, file_id: str) -> str:
    """The id from the file, after the class unless it already starts with that."""
    return (
        file_id if file_id.lower().startswith(class_name.lower()[:4]) else f"{class_name}|{file_id}"
    )
