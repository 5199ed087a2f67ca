"""A conclusion, as it is shown."""

from typing import Literal, NamedTuple


class Notice(NamedTuple):
    """A short headline, the sentences behind it, and how loudly to show it."""

    headline: str
    detail: str
    tone: Literal["good", "neutral", "caution"]

    def __str__(self) -> str:
        return f"{self.headline}. {self.detail}".rstrip()
