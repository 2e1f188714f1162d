"""Text from a file, made harmless to show."""

import re

# Control codes but tab and line feed, those that reorder or break a line, and lone surrogates
# other than the ones that stand for a printable byte of a file's name.
_ACTIVE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udc9f\udd00-\udfff]"
)


def escaped(text: str) -> str:
    r"""With whatever a terminal would obey spelled out, as `\x1b` is."""
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
