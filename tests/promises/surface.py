"""The public surface, one fact to a line. `python -m promises.surface` prints it."""

import enum
import importlib
import inspect
import pkgutil

import msgspec

import cardrules
from cardrules.cli._main import build_parser
from cardrules.envs import Batch

# Members that are now their base class's, and that were released on these.
MOVED_UP = {("cardrules.Ezra", "close_window")}


def public_modules():
    found = pkgutil.walk_packages(cardrules.__path__, "cardrules.")
    names = ["cardrules", *(module.name for module in found if "._" not in module.name)]
    return [importlib.import_module(name) for name in sorted(names)]


def parameters(function):
    try:
        signature = inspect.signature(function)
    except ValueError:
        return ""
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare)).replace("(self, /, *, stamp", "(self, *, stamp")


def class_lines(name, cls):
    bases = [
        base for base in cls.__mro__[1:] if base.__name__ in (*cardrules.__all__, "ValueError")
    ]
    yield f"{name} is a class{''.join(f' < {base.__name__}' for base in bases)}"
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
        return
    if issubclass(cls, msgspec.Struct):
        for field in msgspec.structs.fields(cls):
            has_default = field.default is not msgspec.NODEFAULT
            yield f"{name}.{field.name}" + (f" = {field.default!r}" if has_default else "")
    elif not issubclass(cls, BaseException) or "__init__" in vars(cls):
        yield f"{name}{parameters(cls)}"
    listed = {*getattr(cls, "__struct_fields__", ()), *(n for base in bases for n in dir(base))}
    for member, value in inspect.getmembers(cls):
        if not member.startswith("_") and (member not in listed or (name, member) in MOVED_UP):
            yield f"{name}.{member}{parameters(value) if callable(value) else ''}"


def python_lines():
    for module in public_modules():
        yield f"import {module.__name__}"
        for export in getattr(module, "__all__", ()):
            name, value = f"{module.__name__}.{export}", getattr(module, export)
            if inspect.isclass(value) and value.__module__ == module.__name__:
                yield from class_lines(name, value)
            else:
                yield name + (parameters(value) if inspect.isfunction(value) else "")


def command_lines():
    for command, parser in build_parser()[1].items():
        for action in parser._actions[1:]:
            for flag in action.option_strings or [f"<{action.dest}>"]:
                has_default = action.default not in (None, False, [])
                yield f"$ cardrules {command} {flag}" + f" = {action.default}" * has_default


def attribute_lines():
    """These are set in `__init__`, so their classes do not show them."""
    batch = Batch(cardrules.AlfredRules(), 1)
    for value in (batch, batch.encoding):
        public = (name for name in vars(value) if not name.startswith("_"))
        yield from (f"cardrules.envs.{type(value).__name__}.{name}" for name in public)


def surface():
    presets = (f"preset {cardrules.make_rules(name)!r}" for name in ("alfred", "ezra", "cambio"))
    return [*python_lines(), *presets, *command_lines(), *attribute_lines()]


if __name__ == "__main__":
    print(*surface(), sep="\n")
