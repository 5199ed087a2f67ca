"""What every public result can do in a notebook: show itself briefly, and become plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from youden.estimate import Estimate
from youden.plain import plain

if TYPE_CHECKING:
    import pandas

_MOST_ITEMS = 3
_MOST_ROWS = 20


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Result:
    """A public result. Each subclass is a frozen dataclass, whose repr has the fields `_shown`.

    A field with `compare=False` is a working, and is left out of `to_dict` and the JSON.
    """

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, repr=False)(cls)

    def to_dict(self) -> dict[str, Any]:
        """Give every field, as dictionaries, lists and numbers."""
        fields: dict[str, Any] = plain(self)
        return fields

    def __repr__(self) -> str:
        lines = "".join(f"    {name}={text},\n" for name, text in self._summary())
        return f"{type(self).__name__}(\n{lines})"

    def _repr_html_(self) -> str:
        return _html(type(self).__name__, [], self._summary())

    def _summary(self) -> list[tuple[str, str]]:
        values = ((name, getattr(self, name)) for name in self._shown)
        return [(name, _brief(value, name)) for name, value in values if value is not None]


class WrapperResult(Result):
    """A result that also has the attributes and keys of the one in its field `_inner`."""

    _inner: ClassVar[str]

    if not TYPE_CHECKING:  # A type checker would take any misspelling for one of them.

        def __getattr__(self, name):
            if name.startswith("_") or name == self._inner:
                raise AttributeError(name)
            return getattr(getattr(self, self._inner), name)

    def _summary(self) -> list[tuple[str, str]]:
        inner, mine = getattr(self, self._inner), super()._summary()
        theirs = inner._summary() if isinstance(inner, Result) else []
        return mine + [pair for pair in theirs if pair[0] not in self._shown]


class TabularResult(Result):
    """A result that is also a table."""

    def _rows(self) -> Iterable[Mapping[str, object]]:
        raise NotImplementedError

    def to_frame(self) -> "pandas.DataFrame":
        """Make a pandas table. An estimate takes three columns: `j`, `j_low` and `j_high`."""
        import pandas

        return pandas.DataFrame([flattened(row) for row in self._rows()])

    def _repr_html_(self) -> str:
        rows = list(self._rows())
        if not rows:
            return super()._repr_html_()
        cells = [
            [x if isinstance(x, str) else _brief(x, name) for name, x in row.items()]
            for row in rows[:_MOST_ROWS]
        ]
        caption = f"{min(len(rows), _MOST_ROWS)} of {len(rows)} rows"
        return super()._repr_html_() + _html(caption, list(rows[0]), cells)


def flattened(row: Mapping[str, object]) -> dict[str, object]:
    """Make three plain columns of each estimate."""
    flat: dict[str, object] = {}
    for name, x in row.items():
        if isinstance(x, Estimate):
            flat |= {name: x.value, f"{name}_low": x.low, f"{name}_high": x.high}
        else:
            flat[name] = x
    return flat


def _brief(value: object, name: str = "") -> str:
    if isinstance(value, float) and name == "cutoff":  # Rounded, it would sort patients otherwise.
        return str(float(value)).removesuffix(".0")
    if isinstance(value, float | Estimate):
        return f"{value:.3g}"
    if isinstance(value, Result):
        return f"{type(value).__name__}({', '.join(map('='.join, value._summary()[:_MOST_ITEMS]))})"
    if isinstance(value, Mapping):
        items = [f"{key!r}: {_brief(item)}" for key, item in value.items()]
        return f"{{{', '.join(items[:_MOST_ITEMS] + ['…'] * (len(items) > _MOST_ITEMS))}}}"
    if type(value) in (list, tuple) and isinstance(value, list | tuple):
        more = [f"… {len(value) - _MOST_ITEMS} more"] * (len(value) > _MOST_ITEMS)
        return f"[{', '.join([*map(_brief, value[:_MOST_ITEMS]), *more])}]"
    return repr(value)


def _html(caption: str, headings: list[str], rows: Iterable[Iterable[str]]) -> str:
    from html import escape

    def line(tag: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = [line("th", headings)] * bool(headings) + [line("td", row) for row in rows]
    return f"<table><caption>{escape(caption)}</caption>{''.join(body)}</table>"
