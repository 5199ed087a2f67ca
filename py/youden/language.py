"""The language and number format in use. English is the default; only the page changes it.

Each text for users is one whole sentence or label, written in English inside `t`, `tn`, `tc` or
`later`, with named parameters. Those calls are extracted into the gettext catalogues in `locales/`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

Phrase = Callable[[], str]


class Locale(NamedTuple):
    """A catalogue's name, and the marks that numbers are written with.

    `typed_with` has each decimal mark that the user may type with, the page's own first. It may
    differ from `decimal`, as for a German browser's English page or a patient's handout.
    """

    tag: str = "en"
    decimal: str = "."
    group: str = ","
    typed_with: str = ""


class Catalogue(NamedTuple):
    """A gettext catalogue, as the build compiles it for the page and for this package alike.

    `messages` has each plural form's translation by message id, which follows its context and
    U+0004 if it has one. `plurals` has the form of each number below 200.
    """

    messages: dict[str, list[str]]
    plurals: list[int]


ENGLISH = Locale()
CATALOGUES: dict[str, Catalogue] = {}
_current = ContextVar("locale", default=ENGLISH)


def locale() -> Locale:
    return _current.get()


@contextmanager
def in_language(wanted: Locale) -> Iterator[None]:
    token = _current.set(wanted)
    try:
        yield
    finally:
        _current.reset(token)


def t(message: str, /, **parameters: str | int) -> str:
    """Translate, and fill in. A whole number is written the local way; any other comes as text.

    >>> t("{name} has {rows} rows.", name="PSA", rows=1200)
    'PSA has 1,200 rows.'
    """
    return _filled(translated(message), parameters)


def tn(one: str, many: str, n: int, /, **parameters: str | int) -> str:
    """Translate in the form that suits `n`, which is also the parameter {n}."""
    message = one if n == 1 else many
    if forms := _forms(one):
        message = forms[CATALOGUES[locale().tag].plurals[n if n < 200 else 100 + n % 100]]
    return _filled(message, {"n": n, **parameters})


def tc(context: str, message: str, /, **parameters: str | int) -> str:
    """Translate a short text whose wording depends on where it stands."""
    return _filled((_forms(f"{context}\x04{message}") or [message])[0], parameters)


def later(message: str, /) -> Phrase:
    """Mark a constant for translation, which is done each time that it is called."""
    return lambda: t(message)


def translated(text: str) -> str:
    """Translate a text from our own data, such as a built-in test's caution."""
    return (_forms(text) or [text])[0]


def local(number: str) -> str:
    """Rewrite a number that Python has formatted, such as 1,234.5, with the marks in use."""
    marks = locale()
    return number.translate({ord("."): marks.decimal, ord(","): marks.group})


def _forms(key: str) -> list[str] | None:
    catalogue = CATALOGUES.get(locale().tag)
    return catalogue.messages.get(key) if catalogue else None


def _filled(message: str, parameters: dict[str, str | int]) -> str:
    return message.format_map(
        {key: x if isinstance(x, str) else local(f"{x:,}") for key, x in parameters.items()}
    )
