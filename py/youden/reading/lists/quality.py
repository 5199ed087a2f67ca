"""Finds the QUADAS-2 judgements among a review's columns."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from youden.reading import cells

Judgement = Literal["low", "high", "unclear"]
Domain = Literal["selection", "index_test", "reference", "flow"]

_JUDGEMENTS: dict[Judgement, re.Pattern[str]] = {
    "low": re.compile("l|low|baix[oa]|baj[oa]|☺"),
    "high": re.compile("h|high|alt[oa]|☹"),
    "unclear": re.compile(r"u|\?|unclear|incert[oa]|inciert[oa]|(pouco|poco|nao|no) clar[oa]"),
}
_FILLER = re.compile(r"\b(risk|of|bias|concerns?|risco|riesgo|de|vies|sesgo|preocupac\w+)\b|\ufe0f")
# The numbers of MetaDTA's files, which are read only under its headings.
_CODED = re.compile("(rob|ac) (ps|it|rs|ft)")
_CODES: dict[str, Judgement] = {"1": "low", "2": "high", "3": "unclear"}
_DOMAINS: dict[Domain, re.Pattern[str]] = {
    "selection": re.compile(r"\b(selec(tion|ao|cion)|ps|d1)\b"),
    "index_test": re.compile(r"\b(index|indice|it|d2)\b"),
    "reference": re.compile(r"\b(referenc(e|ia)|rs|d3)\b"),
    "flow": re.compile(r"\b(flow|fluxo|flujo|ft|d4)\b"),
}
_APPLICABILITY = re.compile(r"\b(ap+l?icabili\w+|app|ac|concerns?)\b")


class QualityColumn(NamedTuple):
    """One domain's judgement of each row, or None where it has none.

    `unknown` are its other texts. It is `coded` if it gave judgements as numbers.
    """

    name: str
    applicability: bool
    domain: Domain
    judgements: list[Judgement | None]
    unknown: list[str]
    coded: bool


def judgement(text: str) -> Judgement | None:
    """Say what a cell says of a risk or a concern.

    >>> [judgement(text) for text in ("Low risk", "ALTO", "?", "CT")]
    ['low', 'high', 'unclear', None]
    """
    word = " ".join(_FILLER.sub("", cells.bare(text)).split())
    return next((name for name, known in _JUDGEMENTS.items() if known.fullmatch(word)), None)


def quality_columns(rows: Sequence[Mapping[str, str]]) -> list[QualityColumn]:
    """Give the columns that are headed by a domain and mostly hold judgements; risk of bias first.

    Where a domain heads two columns alike, the second is its applicability, as journals print it.
    """
    found: dict[tuple[bool, Domain], QualityColumn] = {}
    for name in rows[0] if rows else ():
        words = cells.words(name)
        domain = next((key for key, known in _DOMAINS.items() if known.search(words)), None)
        if domain is None:
            continue
        texts, codes = [row[name] for row in rows], _CODES if _CODED.fullmatch(words) else {}
        judged = [judgement(text) or codes.get(cells.key(text)) for text in texts]
        unknown = [
            x for x, said in zip(texts, judged, strict=True) if not (said or cells.is_missing(x))
        ]
        if sum(map(bool, judged)) > len(unknown):
            key = bool(_APPLICABILITY.search(words)) or (False, domain) in found, domain
            coded = any(cells.key(text) in codes for text in texts)
            found.setdefault(
                key, QualityColumn(name, *key, judged, [*dict.fromkeys(unknown)], coded)
            )
    return sorted(found.values(), key=lambda x: (x.applicability, list(_DOMAINS).index(x.domain)))
