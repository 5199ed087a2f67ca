"""A vector picture. Lengths are in CSS pixels, and y runs down.

It uses only the SVG that Word draws: no style sheet, clipping, markers or text baselines.
"""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from youden.report.markup import Markup, tag
from youden.report.text import FONT, LEADING, SIZE, wrap

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
WIDTH = 640  # An A4 page between margins of 2 cm.
INK, GREY, FAINT, WHITE = "#1e1e1e", "#808080", "#e4e4e4", "#ffffff"


class Pen(NamedTuple):
    """How a line is drawn. `dash` has the lengths of dashes and gaps, as in SVG."""

    colour: str = INK
    width: float = 1
    dash: str | None = None


PLAIN = Pen()
# From Okabe and Ito's palette. Each has a dash of its own, so that colour is never the only cue.
PENS = [
    Pen("#0072b2", 1.7),
    Pen("#d55e00", 1.7, "7 3"),
    Pen("#009e73", 1.7, "2 2"),
    Pen("#cc79a7", 1.7, "12 3 2 3"),
    Pen(INK, 1.7, "2 5"),
    Pen("#e69f00", 1.7, "14 4"),
]


class Picture(NamedTuple):
    svg: str
    width: int
    height: int


class Drawing:
    """A picture in the making. It is as high as what has been drawn on it."""

    def __init__(self, width: int = WIDTH) -> None:
        self.width, self.bottom = width, 0.0
        self._marks: list[Markup] = []

    def line(self, points: Iterable[Point], pen: Pen = PLAIN) -> None:
        self._marks.append(tag("polyline", points=self._path(points), fill="none", **_stroke(pen)))

    def polygon(
        self,
        points: Iterable[Point],
        fill: str = "none",
        pen: Pen | None = None,
        opacity: float = 1,
    ) -> None:
        path, edge = self._path(points), _stroke(pen) if pen else {}
        self._marks.append(tag("polygon", points=path, fill=fill, fill_opacity=opacity, **edge))

    def box(
        self, corner: Point, width: float, height: float, fill: str = "none", pen: Pen | None = None
    ) -> None:
        x, y = corner
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill, pen)

    def dot(self, at: Point, colour: str = INK, radius: float = 3.5, hollow: bool = False) -> None:
        self.bottom = max(self.bottom, at[1] + radius)
        x, y, size = (f"{length:.1f}" for length in (*at, radius))
        fill, edge = ("none", colour) if hollow else (colour, WHITE)
        self._marks.append(tag("circle", cx=x, cy=y, r=size, fill=fill, stroke=edge))

    def text(
        self,
        at: Point,
        text: str,
        anchor: Anchor = "start",
        *,
        size: float = SIZE,
        bold: bool = False,
        colour: str = INK,
        upward: bool = False,
    ) -> None:
        """Write one line, whose middle is at the height of `at`."""
        x, y = (f"{length:.1f}" for length in at)
        self.bottom = max(self.bottom, at[1] + size * LEADING / 2)
        mark = tag(
            "text",
            text,
            x=x,
            y=f"{at[1] + 0.35 * size:.1f}",
            font_size=size,
            font_weight="bold" if bold else None,
            text_anchor=anchor,
            fill=colour,
            transform=f"rotate(-90 {x} {y})" if upward else None,
        )
        self._marks.append(mark)

    def paragraph(
        self, top: Point, text: str, width: float, anchor: Anchor = "start", *, bold: bool = False
    ) -> float:
        """Write text in lines of at most `width`, and return where it ends."""
        x, y = top
        for line in wrap(text, width, bold=bold) if text else ():
            self.text((x, y + SIZE * LEADING / 2), line, anchor, bold=bold)
            y += SIZE * LEADING
        return y

    def picture(self) -> Picture:
        width, height = self.width, math.ceil(self.bottom) + 2
        svg = tag(
            "svg",
            tag("rect", width=width, height=height, fill=WHITE),
            *self._marks,
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            font_family=FONT,
            stroke_linejoin="round",
        )
        return Picture(str(svg), width, height)

    def _path(self, points: Iterable[Point]) -> str:
        places = list(points)
        self.bottom = max([self.bottom, *(y for _, y in places)])
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def _stroke(pen: Pen) -> dict[str, str | float | None]:
    return {"stroke": pen.colour, "stroke_width": pen.width, "stroke_dasharray": pen.dash}
