"""The app's icon: two post-test curves about the diagonal, drawn without an image library."""

import math
import struct
import zlib

_GROUND = (22, 34, 46)
# Each curve's likelihood ratio, half-width and colour
_CURVES = (
    (1.0, 0.008, (150, 162, 174)),
    (9.0, 0.028, (255, 160, 92)),
    (1 / 9, 0.028, (112, 184, 255)),
)
_MARGIN = 0.24  # Inside the circle that a launcher may crop to.


def png(size: int) -> bytes:
    pixels = [[_GROUND] * size for _ in range(size)]
    for ratio, half_width, colour in _CURVES:
        for (x, y), cover in _stroke(ratio, half_width * size, size).items():
            red, green, blue = (
                round(old + cover * (new - old))
                for old, new in zip(pixels[y][x], colour, strict=True)
            )
            pixels[y][x] = red, green, blue
    rows = b"".join(b"\0" + bytes(part for pixel in row for part in pixel) for row in pixels)
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _stroke(ratio: float, radius: float, size: int) -> dict[tuple[int, int], float]:
    """How much of each pixel a round pen covers along the curve."""
    cover: dict[tuple[int, int], float] = {}
    for step in range(-300, 301):
        odds = math.exp(step / 50) / math.sqrt(ratio)
        shares = odds / (1 + odds), 1 / (1 + odds * ratio)
        across, down = (size * (_MARGIN + (1 - 2 * _MARGIN) * share) for share in shares)
        for x in range(int(across - radius) - 1, int(across + radius) + 2):
            for y in range(int(down - radius) - 1, int(down + radius) + 2):
                inside = radius + 0.5 - math.hypot(x + 0.5 - across, y + 0.5 - down)
                cover[x, y] = max(cover.get((x, y), 0.0), min(1.0, inside))
    return cover
