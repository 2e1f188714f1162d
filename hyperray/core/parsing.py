"""JSON and TOML from users' files, refused before parsing if they would cost far too much.

Errors do not name the file: the reader, which knows it, puts its name before them.
"""

import json
import re
import tomllib
from typing import Any

from hyperray.core.errors import InputError, LimitError

# A value of two bytes becomes an object of 60 to 200, so a limit on bytes alone is too loose.
MAX_JSON_VALUES = 2**23
MAX_KEY_DEPTH = 32

_TOML_TEXT = re.compile(
    r'''"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|"(?:\\.|[^"\\\n])*"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*""",
    re.DOTALL,
)


def parse_json(data: bytes | str, max_values: int = MAX_JSON_VALUES, **options: Any) -> Any:
    """`json.loads`, with its `options`. Each comma and opening bracket counts as a value."""
    marks: Any = ",[{" if isinstance(data, str) else b",[{"
    if len(data) > max_values and sum(map(data.count, marks)) > max_values:
        raise LimitError(f"the JSON is past the limit of {max_values:,} values")
    try:
        return json.loads(data, **options)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {error}") from None


def parse_toml(text: str) -> dict[str, Any]:
    """`tomllib.loads`, whose time and memory grow with the square of a dotted key's parts."""
    pieces = re.split(r"[=,\n]", _TOML_TEXT.sub("", text))
    if any(piece.count(".") >= MAX_KEY_DEPTH for piece in pieces):
        raise LimitError(f"a key is past the limit of {MAX_KEY_DEPTH} dotted parts")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError("the TOML is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"it is not TOML ({error})") from None
