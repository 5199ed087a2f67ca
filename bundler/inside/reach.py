"""The modules that code may import later, on paths that no example takes."""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

# For notebooks alone.
NOT_IN_THE_PAGE = ("pandas", "matplotlib", "youden.plotting")


def import_late_ones(module: ModuleType, code: CodeType) -> None:
    """Import all that one of our modules imports inside functions, and so on through NumPy.

    NumPy too imports parts of itself late, so each function of its that we name is followed.
    """
    seen: set[CodeType] = set()
    pending = [(code, vars(module))]
    while pending:
        outer, scope = pending.pop()
        if outer in seen:
            continue
        seen.add(outer)
        for inner in _nested(outer):
            named = [*_imported(inner, scope), *_named(inner, scope)]
            for function in filter(None, map(_numpy_function, named)):
                pending.append((function.__code__, function.__globals__))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _imported(code: CodeType, scope: dict[str, object]) -> Iterator[object]:
    steps = _steps(code)
    for n, step in enumerate(steps):
        if step.opname == "IMPORT_NAME" and not step.argval.startswith(NOT_IN_THE_PAGE):
            level, names = steps[n - 2].argval, steps[n - 1].argval
            module = __import__(step.argval, scope, None, names or (), level)
            yield from (getattr(module, name, None) for name in names or ())


def _steps(code: CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def _named(code: CodeType, scope: dict[str, object]) -> Iterator[object]:
    """List each global and module attribute that the code names: np, np.ma, np.ma.sum."""
    value: object = None
    for step in _steps(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            value = scope.get(step.argval)
        elif step.opname == "LOAD_ATTR" and isinstance(value, ModuleType):
            value = getattr(value, step.argval, None)  # This is what loads np.ma.
        else:
            value = None
        yield value


def _numpy_function(value: object) -> FunctionType | None:
    function = getattr(value, "__wrapped__", value)
    if isinstance(function, FunctionType) and "/numpy/" in function.__code__.co_filename:
        return function
    return None
