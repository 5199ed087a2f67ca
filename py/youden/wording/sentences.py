"""Joins sentences, lists and names."""

from collections.abc import Iterable

from youden.language import t
from youden.reading.numbers import quoted


def sentences(*each: str | None) -> str:
    """Join those that are not empty."""
    return " ".join(filter(None, each))


def labelled(label: str, text: str) -> str:
    """Put a name before a text about it, unless either is empty."""
    return t("{name}: {text}", name=label, text=text) if label and text else text


def minus(first: str | None, second: str) -> str:
    """Name a difference. A `first` of None is all the others."""
    if first is None:
        return t("{second} minus all the others", second=second)
    return t("{second} minus {first}", first=first, second=second)


def quoted_list(labels: Iterable[str]) -> str:
    return ", ".join(map(quoted, labels))


def listed(names: Iterable[str]) -> str:
    """Join names as "A, B and C", each once."""
    *others, last = dict.fromkeys(names) or [""]
    return t("{first} and {second}", first=", ".join(others), second=last) if others else last
