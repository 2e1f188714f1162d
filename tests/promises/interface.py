"""The public interface as plain data, and what would break a program written against such data."""

import dataclasses
import inspect
import json
import pkgutil

import typer

from hyperray.cli.main import app

_POSITIONAL = ("positional_only", "positional_or_keyword", "var_positional")


def described(public):
    """`public` gives each public module's names."""
    found = {}
    for module, names in public.items():
        for name in names:
            found |= _members(f"{module}.{name}", getattr(pkgutil.resolve_name(module), name))
    return json.loads(json.dumps(found | _commands("hyperray", typer.main.get_command(app))))


def breaks(old, new):
    """Yield each way in which a call or a command line that suited `old` would fail with `new`."""
    for name, was in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        now = new[name]
        for base in set(was.get("bases", ())) - set(now.get("bases", ())):
            yield f"{name} is no longer a {base}"
        before, after = was.get("parameters", {}), now.get("parameters", {})
        for key, (kind, *facts) in before.items():
            if key not in after:
                yield f"{name} has lost {key}"
            elif kind in _POSITIONAL and list(before).index(key) != list(after).index(key):
                yield f"{name} has moved {key}"
            elif after[key][0] not in (kind, "positional_or_keyword"):
                yield f"{name} takes {key} in another way"
            # What was required may gain a default.
            elif any(a not in (b, "required") for a, b in zip(facts, after[key][1:], strict=True)):
                yield f"{name} has changed {key} from {facts} to {after[key][1:]}"
        for key in after.keys() - before.keys() if "parameters" in was else ():
            if after[key][-1] == "required" and not after[key][0].startswith("var"):
                yield f"{name} now requires {key}"


def _members(name, value):
    found = {name: _signature(value)}
    if inspect.isclass(value):
        named = [base for base in value.__mro__[1:] if issubclass(base, BaseException)]
        found[name]["bases"] = [base.__name__ for base in named]
        ours = [base for base in value.__mro__ if base.__module__.startswith("hyperray")]
        keys = {key for base in ours for key in vars(base)}
        if dataclasses.is_dataclass(value):
            keys |= {field.name for field in dataclasses.fields(value)}
        for key in sorted(keys):
            if not key.startswith("_") or key in (
                "__call__",
                "__enter__",
                "__getitem__",
                "__len__",
            ):
                found[f"{name}.{key}"] = _signature(getattr(value, key, None))
    return found


def _signature(value):
    if inspect.isclass(value) and inspect.isfunction(value.__init__):
        value = value.__init__
    try:
        parameters = inspect.signature(value).parameters
    except (TypeError, ValueError):
        return {}
    rows = {
        "*"
        if item.kind is item.VAR_POSITIONAL
        else "**"
        if item.kind is item.VAR_KEYWORD
        else key: [
            item.kind.name.lower(),
            "required" if item.default is item.empty else _plain(item.default),
        ]
        for key, item in parameters.items()
        if key != "self"
    }
    return {"parameters": rows}


def _plain(default):
    """A default that is an object stands as its type."""
    if isinstance(default, tuple | list):
        return list(map(_plain, default))
    is_plain = isinstance(default, str | int | float | None)
    return repr(default) if is_plain else type(default).__name__


def _commands(name, command):
    rows = {}
    for item in sorted(command.params, key=lambda item: item.param_type_name):
        takes = "flag" if getattr(item, "is_flag", False) else "value"
        repeats = item.nargs == -1 or item.multiple
        facts = [takes + "s" * repeats, "required" if item.required else str(item.default)]
        if item.param_type_name == "argument":
            rows[f"argument {len(rows) + 1}"] = ["argument", *facts]
        else:
            rows |= dict.fromkeys([*item.opts, *item.secondary_opts], ("option", *facts))
    found = {name: {"parameters": rows}}
    for key, inner in getattr(command, "commands", {}).items():
        found |= _commands(f"{name} {key}", inner)
    return found
