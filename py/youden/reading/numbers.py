"""Typed numbers: one parser for the page, the command line and files.

Each reader takes the text and the name of what it holds, and raises `InputError` under that name.
"""

import math
import re

from youden import checks
from youden.errors import InputError
from youden.language import locale, t

# Full-width forms and look-alike signs. NFKC would also turn "10²" into "102".
_PLAIN = {0xFF01 + i: 0x21 + i for i in range(94)} | {
    ord(odd): ord(usual) for odd, usual in zip("−–’٫٬٪。", "--'.,%.", strict=True)
}
_PLAIN_OR_GONE = _PLAIN | dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\ufeff"))
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
# 1,234,567 with any one separator, or the Indian 12,34,567; then perhaps a fraction.
_GROUPED = re.compile(
    r"(?P<whole>[+-]?(?!0)(?:\d{1,3}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*"
    r"|\d{1,2}(?:,\d\d)+,\d{3}))(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_ONE_IN = re.compile(
    r"(?:about |cerca de |alrededor de |aproximadamente )?"
    r"(.+?) ?(?:[/:]|out of|(?:de|em|en|a) cada|in|em|en|de) ?(.+)",
    re.IGNORECASE,
)
_SIGN = re.compile(r"(>=|=>|<=|=<|[≥⩾≤⩽<>=])? ?(.*)")
_SIGNS = {">=": "≥", "=>": "≥", "⩾": "≥", "<=": "≤", "=<": "≤", "⩽": "≤", "=": ""}
_INFINITY = ("inf", "infinity", "infinite", "infinito", "infinita", "∞")


def plain(text: str) -> str:
    """Give the text with ordinary signs and single ordinary spaces, trimmed."""
    return " ".join(text.translate(_PLAIN_OR_GONE).split())


def count(text: str, name: str) -> int:
    """Read a number of patients. A mark before exactly three digits groups thousands.

    >>> [count(text, "Count") for text in ("1,234", "1.234", "1 234", "１２３４")]
    [1234, 1234, 1234, 1234]
    """
    return checks.count(_thousands_first(_filled(text, name), name), name)


def decimal(text: str, name: str) -> float:
    """Read a finite number with a decimal point or comma.

    "1,234" and "1.234" are refused as doubtful, unless their mark is the only decimal mark that
    the user is likely to type.
    """
    text, marks = _filled(text, name), locale().typed_with or locale().decimal
    if len(_values(text, name)) > 1 and not all(mark in text for mark in marks):
        fraction = re.sub("[.,]", marks[0], text)
        short = fraction.rstrip("0").rstrip(".,")
        raise InputError(
            t(
                "{name} {text} can be read two ways: write {whole} or {fraction}.",
                name=name,
                text=quoted(text),
                whole=re.sub("[.,]", "", text),
                fraction=unmistakable(short) if len(marks) > 1 else short,
            )
        )
    return _fraction_first(text, name)


def unmistakable(text: str) -> str:
    """Write a fraction so that it reads the same whichever the decimal mark.

    >>> unmistakable("1.234"), unmistakable("0,125")
    ('1.2340', '0,125')
    """
    return text + "0" if len(set(readings(text).values())) > 1 else text


def signed(text: str) -> tuple[str, str]:
    """Split off the sign of comparison that a text starts with, if any, and the rest.

    >>> signed(">= 14"), signed("<0,1"), signed("-3")
    (('≥', '14'), ('<', '0,1'), ('', '-3'))
    """
    sign, rest = _SIGN.findall(plain(text))[0]
    return _SIGNS.get(sign, sign), rest


def ratio(text: str, name: str) -> float:
    """Read a likelihood ratio: from 0 to infinity."""
    value = math.inf if plain(text).lower() in _INFINITY else decimal(text, name)
    if value < 0:
        raise InputError(t("{name} cannot be negative.", name=name))
    return value + 0.0


def percent(text: str, name: str) -> float:
    """Read a probability from a field in percent: "0,24", "0.24 %", "1 in 400" or "1:400"."""
    text = _filled(text, name)
    if parts := _as_share(text):
        return _share(parts[1], parts[2], name)
    value = _fraction_first(text.removesuffix("%").removeprefix("%").strip(), name)
    if not 0 <= value <= 100:
        raise InputError(t("{name} must be from 0% to 100%.", name=name))
    return shifted(value, -2)


def shifted(value: float, places: int) -> float:
    """Multiply by a power of ten. Moving the point in the text keeps 0.24% equal to 0.0024."""
    digits, _, exponent = repr(value).partition("e")
    return float(f"{digits}e{int(exponent or 0) + places}") + 0.0


def one_in(text: str, name: str) -> float:
    """Read a probability from a field that reads "1 in …".

    Text that names its own unit keeps it.
    """
    text = _filled(text, name)
    return percent(text, name) if names_its_unit(text) else _share("1", text, name)


def probability(text: str, name: str) -> float:
    """Read a probability where no unit is implied: "0.24%", "1 in 400" or 0.0024."""
    text = _filled(text, name)
    if names_its_unit(text):
        return percent(text, name)
    value = _fraction_first(text, name)
    if value > 1:
        raise InputError(
            t("{name} “{text}” is above 1: for a percentage, write {text}%.", name=name, text=text)
        )
    return checks.probability(value, name)


def names_its_unit(text: str) -> bool:
    """Say whether a probability says that it is a percentage or a share such as "1 in 400"."""
    text = plain(text)
    return "%" in text or _as_share(text) is not None


def readings(text: str) -> dict[str, float]:
    """Give the value of `plain` text under each decimal mark that can read it.

    >>> readings("2,5"), readings("1,234"), readings("7")
    ({',': 2.5}, {',': 1.234, '.': 1234.0}, {'.': 7.0, ',': 7.0})
    """
    found = {}
    if _DECIMAL.fullmatch(text):
        marks = [mark for mark in ".," if mark in text] or [".", ","]
        found = dict.fromkeys(marks, float(text.replace(",", ".")))
    if (match := _GROUPED.fullmatch(text)) is not None:
        value = float(re.sub(r"[.,' ]", "", match["whole"]) + "." + (match["fraction"] or "0"))
        found |= {
            mark: value
            for mark, other in (".,", ",.")
            if mark not in match["whole"] and other not in text[match.end("whole") :]
        }
    return found


def quoted(text: str) -> str:
    """Put a user's text in quotes, cut short enough for a message."""
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def _filled(text: str, name: str) -> str:
    if len(text) > 200:
        raise InputError(t("{name} is too long to be a number.", name=name))
    text = plain(text)
    if not text:
        raise InputError(t("{name} must be filled in.", name=name))
    return text


def _as_share(text: str) -> re.Match[str] | None:
    """Match a share such as "1 in 400".

    Words such as "ten" hold an "en", so a share must have a digit.
    """
    return _ONE_IN.fullmatch(text) if len(text) <= 200 and re.search(r"\d", text) else None


def _share(part: str, whole: str, name: str) -> float:
    top, bottom = _thousands_first(part, name), _thousands_first(whole, name)
    if bottom <= 0 or not 0 <= top <= bottom:
        raise InputError(
            t(
                "{name} of {part} in {whole} is not a probability.",
                name=name,
                part=part,
                whole=whole,
            )
        )
    return top / bottom + 0.0


def _thousands_first(text: str, name: str) -> float:
    return max(_values(text, name), key=abs)


def _fraction_first(text: str, name: str) -> float:
    return min(_values(text, name), key=abs)


def _values(text: str, name: str) -> set[float]:
    values = set(readings(text).values())
    if not values:
        raise InputError(t("{name} must be a number, not {text}.", name=name, text=quoted(text)))
    if not all(map(math.isfinite, values)):
        raise InputError(t("{name} is too large.", name=name))
    return values
