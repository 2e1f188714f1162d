"""A Griffe extension, so that the reference shows no private names in its signatures."""

import griffe

WRAPPERS = ("optional", "unpinned", "_Usual", "_Assumed")


def unwrapped(value: str | griffe.Expr | None) -> str | griffe.Expr | None:
    is_wrapped = isinstance(value, griffe.ExprCall) and str(value.function) in WRAPPERS
    return value.arguments[0] if is_wrapped else value


class PlainDefaults(griffe.Extension):
    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: object) -> None:
        if attr.parent.is_class or attr.name.startswith("_"):
            attr.value = unwrapped(self.resolved(attr.value, attr.module))

    def on_function_instance(self, *, func: griffe.Function, **_: object) -> None:
        for parameter in func.parameters:
            parameter.default = self.resolved(parameter.default, func.module)

    def on_class(self, *, cls: griffe.Class, **_: object) -> None:
        if isinstance(init := cls.members.get("__init__"), griffe.Function):
            public = (each for each in init.parameters if not each.name.startswith("_"))
            init.parameters = griffe.Parameters(*public)

    def resolved(
        self, value: str | griffe.Expr | None, module: griffe.Module
    ) -> str | griffe.Expr | None:
        constant = module.members.get(str(value))
        return constant.value if isinstance(constant, griffe.Attribute) else value
