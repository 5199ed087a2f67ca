"""Finds the four counts among headings, in English, Portuguese and Spanish."""

import re
from collections.abc import Sequence

_TRUE, _FALSE = "t(rue)?|v(erdade(ir|r)os?)?", "f(alse|alsos?)?"
_POSITIVE, _NEGATIVE = "p(os(itives?|itivos?)?)?", "n(eg(atives?|ativos?)?)?"
_NUMBER = "n|no|num|number|numero|count"
_COUNTS = [
    re.compile(
        rf"(({_NUMBER})( of| de)? ?)?({truth}) ?{result}s?( ({_NUMBER}|results|[abcd]|[tfv][pn]))?"
    )
    for truth, result in (
        (_TRUE, _POSITIVE),
        (_FALSE, _POSITIVE),
        (_FALSE, _NEGATIVE),
        (_TRUE, _NEGATIVE),
    )
]


def count_columns(headings: Sequence[str]) -> list[list[int]]:
    """Find the columns that could hold a, b, c and d. Letters serve only where words do not.

    Each heading comes as its words alone, in lower case and without accents.

    >>> count_columns(["study", "tpos", "false negatives", "n fp", "tn"])
    [[1], [3], [2], [4]]
    """
    found = [[n for n, x in enumerate(headings) if known.fullmatch(x)] for known in _COUNTS]
    lettered = [[n for n, x in enumerate(headings) if x == letter] for letter in "abcd"]
    return found if all(found) else [a + b for a, b in zip(found, lettered, strict=True)]
