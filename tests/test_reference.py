"""The reference has every public name, and its docstrings describe every argument."""

import dataclasses
import functools
import inspect
import pkgutil
import re
import typing

import pytest
import yaml

from hyperray.envs.batch import CommonOptions
from hyperray.envs.drones.settings import Settings
from hyperray.render.renderer import RenderOptions
from tests.manual import ROOT, text_of
from tests.test_public_names import PUBLIC

NAMES = [
    f"{module}.{name}"
    for module, names in PUBLIC.items()
    for name in names
    if not inspect.ismodule(pkgutil.resolve_name(f"{module}.{name}"))
]
SITE = yaml.safe_load(text_of(ROOT / "mkdocs.yml"))
FILTERS = SITE["plugins"][-1]["mkdocstrings"]["handlers"]["python"]["options"]["filters"]
# Only hyperray calls these, and the reference shows no signature for them.
NOT_CALLED = {"PendingFrames", "Draw", "Now", "Contact.of", "FlightOptions.of"}
KEYWORDS = {
    "Renderer.render": [*RenderOptions.__annotations__],
    "DroneEnv": [*(x.name for x in dataclasses.fields(Settings)), *CommonOptions.__annotations__],
}


def members_of(thing):
    """The methods and properties that the reference shows."""
    kinds = property | functools.cached_property
    return [
        getattr(thing, name)
        for kind in thing.__mro__
        if kind.__module__.startswith("hyperray")
        for name, member in vars(kind).items()
        if (inspect.isroutine(member) or isinstance(member, kinds))
        and not any(re.search(rule.removeprefix("!"), name) for rule in FILTERS)
    ]


def arguments_of(thing):
    bases = getattr(thing, "__mro__", ())
    if not callable(thing) or BaseException in bases or typing.Protocol in bases:
        return []
    function = thing.__init__ if dataclasses.is_dataclass(thing) else thing
    names = [name for name in inspect.signature(function).parameters if name != "self"]
    if thing.__qualname__ in KEYWORDS:
        names[-1:] = KEYWORDS[thing.__qualname__]
    return [name for name in names if not name.startswith("_")]


def described_in(thing):
    title = "Attributes" if tuple in getattr(thing, "__mro__", ()) else "(?:Keyword )?Args"
    sections = re.findall(rf"^{title}:\n((?: .*\n?)+)", inspect.cleandoc(thing.__doc__), re.M)
    return re.findall(r"^    \**(\w+): \S", "".join(sections), re.M)


def test_the_reference_has_each_public_name_once():
    pages = "".join(map(text_of, ROOT.glob("docs/reference/*.md")))
    assert sorted(re.findall(r"^::: (\S+)", pages, re.M)) == sorted(NAMES)


@pytest.mark.parametrize("name", [name for name in NAMES if callable(pkgutil.resolve_name(name))])
def test_every_argument_is_described(name):
    thing = pkgutil.resolve_name(name)
    for each in [thing, *(members_of(thing) if inspect.isclass(thing) else [])]:
        if getattr(each, "__qualname__", "") not in NOT_CALLED:
            assert each.__doc__, each
            assert sorted(described_in(each)) == sorted(arguments_of(each)), each
