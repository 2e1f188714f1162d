"""Translates PTX into C++, one instruction to one statement. It knows only what our kernels use."""

import re

_TYPES = {"f32": "float", "pred": "bool"} | {
    f"{kind}{bits}": f"{'int' if kind == 's' else 'uint'}{bits}_t"
    for kind in "bsu"
    for bits in (8, 16, 32, 64)
}
_OPERATIONS = {
    **{name: f"{{0}} {sign} {{1}}" for name, sign in [("add", "+"), ("sub", "-"), ("mul", "*")]},
    **{name: f"{{0}} {sign} {{1}}" for name, sign in [("and", "&"), ("or", "|"), ("xor", "^")]},
    "div": "{0} / {1}",
    "rem": "{0} % {1}",
    "mad": "{0} * {1} + {2}",
    "mov": "{0}",
    "cvta": "{0}",
    "neg": "-{0}",
    "not": "~{0}",
    "rcp": "1 / {0}",
    "abs": "std::abs({0})",
    "fma": "__builtin_fmaf({0}, {1}, {2})",
    "sqrt": "__builtin_sqrtf({0})",
    "min": "least({0}, {1})",
    "max": "most({0}, {1})",
    "shl": "{1} < 8 * sizeof({0}) ? {0} << {1} : 0",
    "shr": "shift_right({0}, {1})",
    "selp": "{2} ? {0} : {1}",
    "popc": "__builtin_popcount({0})",
    "clz": "{0} ? __builtin_clz({0}) : 32",
    "bfind.shiftamt": "{0} ? __builtin_clz({0}) : ~0u",
    "shf.l": "uint64_t(uint64_t({1}) << 32 | {0}) << ({2} & 31) >> 32",
    "brev": "reverse_bits({0})",
    "bfe": "{0} >> {1} & ((1ull << {2}) - 1)",
    "prmt": "permute_bytes({0}, {1}, {2})",
    "bfi": "insert_bits({0}, {1}, {2}, {3})",
}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_ROUNDINGS = {"rmi": "std::floor", "rni": "std::rint", "rzi": "std::trunc", "sat": "saturate"}


def translate(ptx, only=""):
    """The entries whose names begin with `only`."""
    ptx = re.sub(r"//.*|\.maxnreg \d+", "", ptx)
    entries = re.findall(r"\.entry (\w+)\((.*?)\)\s*\{(.*?)\n\}", ptx, re.DOTALL)
    return '#include "machine.h"\n' + "".join(
        _entry(*entry) for entry in entries if entry[0].startswith(only)
    )


def _entry(name, parameters, body):
    size = (re.findall(r"_param_0\[(\d+)\]", parameters) or [8])[0]
    lines = [f'extern "C" const size_t kernel_{name}_bytes = {size};']
    lines += [f'extern "C" void kernel_{name}(Thread& thread) {{']
    for symbol in re.findall(r"\w+_param_0", parameters) or ["SLANG_globalParams"]:
        lines.append(f"const uint64_t {symbol} = uint64_t(thread.parameters);")
    body = re.sub(r"\$(\w+):", r"\1:;", body)
    lines += [_statement(text.strip()) for text in body.split(";") if text.strip()]
    return "\n".join([*lines, "}\n"])


def _statement(text):
    if text.startswith(".pragma"):
        return ""
    if text.endswith(":"):
        return text + ";"
    if match := re.fullmatch(r"\.local .* (\w+)\[(\d+)\]", text.replace("\t", " ")):
        name, size = match.groups()
        return f"alignas(16) char {name}_[{size}]; uint64_t {name} = uint64_t({name}_);"
    if match := re.fullmatch(r"\.reg \.(\w+)\s+%(\w+)(?:<(\d+)>)?", text):
        kind, stem, count = match.groups()
        names = [f"{stem}{number}" for number in range(int(count))] if count else [stem]
        return f"{_TYPES[kind]} {', '.join(names)};"
    if match := re.fullmatch(r"@(!?)%(\w+)\s+(.*)", text, re.DOTALL):
        return f"if ({match[1]}{match[2]}) {{ {_statement(match[3])} }}"
    if match := re.fullmatch(r"call\s*(?:\((.*?)\),)?\s*(\w+),\s*\((.*)\)", text, re.DOTALL):
        return _call(match[2], _operands(match[1] or ""), _operands(match[3]))
    opcode, *rest = text.split(maxsplit=1)
    return _instruction(opcode.split("."), _operands("".join(rest)))


def _operands(text):
    return re.findall(r"[^\s,{}]+", text)


def _call(name, results, arguments):
    if name == "_optix_ignore_intersection":
        return "thread.ignored = true; return;"
    words = ", ".join(_read(each, "u64" if each.startswith("%rd") else "u32") for each in arguments)
    writes = " ".join(_write(each, "u32", f"out[{i}]") for i, each in enumerate(results))
    declarations = f"uint64_t in[] = {{{words or 0}}}; uint32_t out[32];"
    return f"{{ {declarations} {name}(thread, in, out); {writes} }}"


def _instruction(parts, operands):
    name, kind = parts[0], parts[-1]
    if name == "ret":
        return "return;"
    if name == "bra":
        return f"goto {operands[0][1:]};"
    if name in ("ld", "st"):
        return _access(parts, operands)
    target, *sources = operands
    if name == "cvt":
        return _write(target, parts[-2], _convert(parts, _read(sources[0], kind)))
    if name == "setp":
        a, b = (_read(each, kind) for each in sources)
        if parts[1] == "nan":
            return _write(target, "pred", f"__builtin_isunordered({a}, {b})")
        test = f"{a} {_COMPARISONS[parts[1][:2]]} {b}"
        if kind == "f32":
            unordered = f"__builtin_isunordered({a}, {b})"
            test = f"{unordered} || {test}" if parts[1][2:] == "u" else f"!{unordered} && {test}"
        return _write(target, "pred", test)
    if name in ("add", "sub", "mad", "mul", "neg") and "wide" not in parts:
        kind = kind.replace("s", "u")  # wraps round
    values = [_read(each, kind) for each in sources]
    if "wide" in parts:
        kind = kind[0] + str(2 * int(kind[1:]))
        values = [f"{_TYPES[kind]}({value})" for value in values]
    assert "hi" not in parts, parts
    template = _OPERATIONS.get(".".join(parts[:2])) or _OPERATIONS[name]
    if (name, kind) == ("not", "pred"):
        template = "!{0}"
    return _write(target, kind, template.format(*values))


def _convert(parts, value):
    for rounding in _ROUNDINGS.keys() & parts:
        value = f"{_ROUNDINGS[rounding]}({value})"
    if parts[-1] == "f32" and parts[-2] != "f32":
        return f"to_integer<{_TYPES[parts[-2]]}>({value})"
    return value


def _access(parts, operands):
    kind = parts[-1]
    address, *values = operands if parts[0] == "st" else [operands[-1], *operands[:-1]]
    pointer = f"({_TYPES[kind]}*)({address.strip('[]%')})"
    if not {"param", "const", "local"} & set(parts):
        pointer = f"checked({pointer}, {len(values)})"
    moves = [
        f"at[{i}] = {_read(each, kind)};" if parts[0] == "st" else _write(each, kind, f"at[{i}]")
        for i, each in enumerate(values)
    ]
    return f"{{ auto* at = {pointer}; {' '.join(moves)} }}"


def _read(operand, kind):
    if operand.startswith("0f"):
        value, is_float = f"0x{operand[2:]}u", False
    elif operand.startswith("%") and "." in operand:
        value, is_float = f"thread.{operand[1:]}", False
    else:
        value, is_float = operand.lstrip("%"), operand.startswith("%f")
    if is_float != (kind == "f32"):
        value = f"{'bits_of' if is_float else 'float_of'}({value})"
    return f"(({_TYPES[kind]})({value}))"


def _write(register, kind, value):
    value = f"({_TYPES[kind]})({value})"
    if register.startswith("%f") != (kind == "f32"):
        value = f"{'bits_of' if kind == 'f32' else 'float_of'}({value})"
    return f"{register[1:]} = {value};"
