import json
import tomllib
import tracemalloc
from decimal import Decimal

import pytest

import hyperray as hr
from hyperray.core.parsing import MAX_JSON_VALUES, parse_json, parse_toml


@pytest.mark.parametrize("item", [b"[],", b"{},", b"0,", b'"",'])
def test_json_of_too_many_values_is_refused_before_any_is_made(item):
    data = b"[" + item * MAX_JSON_VALUES + b"0]"
    tracemalloc.start()
    with pytest.raises(hr.LimitError, match="8,388,608 values"):
        parse_json(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_json_within_the_limit_is_read_as_the_library_reads_it():
    text = json.dumps({"a": [1, 2.5, "é"]})
    assert parse_json(text, 4) == parse_json(text.encode("utf-8-sig")) == json.loads(text)
    assert parse_json("0.1", parse_float=Decimal) == Decimal("0.1")
    with pytest.raises(hr.LimitError):
        parse_json(text, 3)


@pytest.mark.parametrize(
    ("data", "cause"), [("[" * 10**5, "nested"), ("{", "not valid"), (b'"\xff"', "not valid")]
)
def test_bad_json_is_an_input_error(data, cause):
    with pytest.raises(hr.InputError, match=cause):
        parse_json(data)


@pytest.mark.parametrize("part", ["a", '"a,b"', "'='", r'"\"#"', " 1 "])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "x = {{{} = 1}}", "{}"])
def test_a_key_of_too_many_parts_is_refused_however_it_is_written(line, part):
    with pytest.raises(hr.LimitError, match="32 dotted parts"):
        parse_toml('s = """\n\'"""""\n' + line.format(".".join([part] * 20_000)))


def test_dots_in_values_and_comments_are_no_parts_of_a_key():
    dots = "." * 99
    text = f"""# {dots}
    a.b = ["{dots}\\"{dots}", '{dots}', {"1.5, " * 99}]
    c = '''{dots}\n'{dots}'''
    d = \"""{dots}\n"{dots}\"""
    """
    assert parse_toml(text) == tomllib.loads(text)


@pytest.mark.parametrize(("text", "cause"), [("a = " + "[" * 9999, "nested"), ('"' * 9999, "TOML")])
def test_bad_toml_is_an_input_error(text, cause):
    with pytest.raises(hr.InputError, match=cause):
        parse_toml(text)
