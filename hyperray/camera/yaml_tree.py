"""Users' YAML as dictionaries, lists and text, within limits. No tag builds anything."""

import re
import reprlib
from collections.abc import Iterator

import yaml

from hyperray.core.errors import InputError, LimitError

Tree = str | list["Tree"] | dict[str, "Tree"]

MAX_YAML_BYTES = 2**18
MAX_DEPTH = 32
MAX_VALUES = 100_000  # an alias counts as all that it stands for

_TOO_DEEP = f"it is nested past the limit of {MAX_DEPTH} levels"
_LONG_TEXT = 64  # characters that count as one more value
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_OPENCV_DIRECTIVE = re.compile(r"^%YAML[: ].*", re.MULTILINE | re.IGNORECASE)
_TAB_INDENT = re.compile(r"^ *\t[ \t]*[^\s#]", re.MULTILINE)


def parse_yaml(text: str) -> Tree:
    """The only document, with keys in lower case. Values stay text: YAML 1.1 misreads 1e-5."""
    if indent := _TAB_INDENT.search(text):
        line = text.count("\n", 0, indent.start()) + 1
        raise InputError(f"line {line} is indented with a tab, where YAML needs spaces")
    if max(map(len, text.split("\n"))) > MAX_YAML_BYTES:
        raise LimitError(f"a line is past the limit of {MAX_YAML_BYTES:,} characters")
    try:
        events = yaml.parse(_OPENCV_DIRECTIVE.sub("", text).expandtabs(), _LOADER)
        builder = _Builder(events)
        documents = [
            builder.node(next(events), 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        if "nesting depth" in str(problem):  # the parser's own limit, which it may reach first
            raise LimitError(_TOO_DEEP) from None
        place = f" on line {mark.line + 1}" if mark else ""
        raise InputError(
            f"it is not YAML in UTF-8: {problem or 'a bad character'}{place}"
        ) from None
    documents = [document for document in documents if document]
    if len(documents) > 1:
        raise InputError(f"it holds {len(documents)} YAML documents, not one")
    return documents[0] if documents else {}


class _Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str | None, tuple[Tree, int]] = {}
        self._count = 0

    def node(self, event: yaml.Event, depth: int) -> Tree:
        if depth > MAX_DEPTH:
            raise LimitError(_TOO_DEEP)
        before = self._count
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"the alias on line {event.start_mark.line + 1} has no anchor")
            value, size = self._anchors[event.anchor]
            self._add(size)
            return value
        self._add(1)
        if isinstance(event, yaml.ScalarEvent):
            value = event.value
            self._add(len(value) // _LONG_TEXT)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self.node(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth + 1)
        self._anchors[event.anchor] = value, self._count - before
        return value

    def _add(self, values: int) -> None:
        self._count += values
        if self._count > MAX_VALUES:
            raise LimitError(f"it expands past the limit of {MAX_VALUES:,} values")

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Tree]:
        values: dict[str, Tree] = {}
        for event in self._children():
            key, line = self.node(event, depth), event.start_mark.line + 1
            if not isinstance(key, str):
                raise InputError(f"the key on line {line} is not text")
            if key.lower() in values:
                raise InputError(f"line {line} repeats the key {reprlib.repr(key)}")
            values[key.lower()] = self.node(next(self._events), depth)
        merged = values.pop("<<", [])
        for base in merged if isinstance(merged, list) else [merged]:
            if not isinstance(base, dict):
                raise InputError(f"`<<` merges mappings, not {reprlib.repr(base)}")
            values.update({key: item for key, item in base.items() if key not in values})
        return values
