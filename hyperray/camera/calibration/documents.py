"""A calibration file's text, and its tree of dictionaries, lists and text in any syntax."""

import functools
import re
import textwrap
from pathlib import Path
from xml.parsers import expat

from hyperray.camera.calibration.fields import Fields
from hyperray.camera.yaml_tree import MAX_DEPTH, MAX_VALUES, Tree, parse_yaml
from hyperray.core.errors import InputError, LimitError

# OpenCV's sample programs save every corner that they found, and a topic is echoed for a while.
MAX_BYTES = 2**22

# OpenCV needs no space after a key's colon.
_TIGHT_COLON = re.compile(r"^( *+[A-Za-z][\w.]*+):(?=\S)", re.MULTILINE)
_JSON_COMMENT = re.compile(r"^ *+//.*", re.MULTILINE)
_MESSAGE_START = re.compile(r"^ *+height:.*+\n *+width:.*+\n *+distortion_model:", re.MULTILINE)


class Document:
    """is_alone: whether the file is the whole calibration, and not one of a folder's."""

    def __init__(self, file: Path, is_alone: bool) -> None:
        self.file, self.is_alone = file, is_alone
        self.text = file.read_text(encoding="utf-8-sig", errors="replace").replace("\xa0", " ")

    @functools.cached_property
    def fields(self) -> Fields:
        text = self.text.lstrip()
        if text.startswith("<"):
            tree = _parse_xml(text)
        elif text.startswith("{"):  # JSON is YAML, so the same limits hold
            tree = parse_yaml(_JSON_COMMENT.sub("", text.expandtabs(1)))
        else:
            tree = parse_yaml(_TIGHT_COLON.sub(r"\1: ", _one_message(self.text)))
        return Fields(tree if isinstance(tree, dict) else {})


def _one_message(text: str) -> str:
    """Of an echoed camera_info topic, without the headers, remarks and cut-off end around it."""
    pieces = re.split("do_rectify:.*", text)[:-1]
    starts = [(piece, _MESSAGE_START.search(piece)) for piece in pieces]
    messages = {piece[start.start() :] for piece, start in starts if start}
    if len(messages) > 1:
        raise InputError(
            f"it holds {len(messages):,} different camera_info messages; "
            "keep one, or give each camera a file in one folder"
        )
    return textwrap.dedent(messages.pop()) if messages else text


def _parse_xml(text: str) -> Tree:
    """As OpenCV's FileStorage writes it: `_` is an item of a list, and numbers are in one text."""
    parser, count = expat.ParserCreate(), 0
    opened: list[tuple[list[tuple[str, Tree]], list[str]]] = [([], [])]

    def start(*_: object) -> None:
        nonlocal count
        count += 1
        if len(opened) > MAX_DEPTH:
            raise LimitError(f"it is nested past the limit of {MAX_DEPTH} levels")
        if count > MAX_VALUES:
            raise LimitError(f"it is past the limit of {MAX_VALUES:,} values")
        opened.append(([], []))

    def end(name: str) -> None:
        children, texts = opened.pop()
        value: Tree = dict(children) or "".join(texts).strip().strip('"')
        if children and children[0][0] == "_":
            value = [child for _, child in children]
        elif len(dict(children)) < len(children):
            raise InputError(
                f"the element that ends on line {parser.CurrentLineNumber} repeats a key"
            )
        opened[-1][0].append((name.lower(), value))

    def doctype(*_: object) -> None:
        raise InputError("it has a DOCTYPE, whose entities could expand without limit")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda data: opened[-1][1].append(data)
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(f"it is not XML in UTF-8: {error}") from None
    return opened[0][0][0][1]
