from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest

from hyperray import InputError
from hyperray.core.settings import Checked, Share, whole


@dataclass(frozen=True)
class Base(Checked):
    count: Annotated[int, "a note", whole(1, 9)] = 1
    share: Share | None = 0.5
    free: object = None


@dataclass(frozen=True)
class Wider(Base):
    count: Annotated[int, whole(0, 99)] = 0


def test_fields_keep_what_their_checks_return():
    settings = Base(np.int8(3), 1, free=np.nan)
    assert [type(settings.count), type(settings.share)] == [int, float]
    assert Base(share=None).share is None
    assert Wider(50).count == 50


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        (Base, {"count": 50}, "count must be from 1 to 9, not 50"),
        (Base, {"count": None}, "count must be a whole number, not None"),
        (Wider, {"share": 2}, "share must be from 0 to 1, not 2"),
    ],
)
def test_an_error_names_the_field_and_the_value(kind, values, message):
    with pytest.raises(InputError, match=message):
        kind(**values)
