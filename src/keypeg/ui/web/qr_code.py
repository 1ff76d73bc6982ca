"""An address as a QR code, for a page or for a terminal."""

import io

import segno


def qr_path(address: str) -> tuple[int, str]:
    """The width of the code, and an SVG path of its dark squares."""
    rows = [*segno.make_qr(address).matrix_iter(border=3)]
    dark = ((x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return len(rows), "".join(f"M{x} {y}h1v1h-1z" for x, y in dark)


def qr_text(address: str) -> str:
    """Lines of block characters, which stand for the light squares."""
    segno.make_qr(address).terminal(drawn := io.StringIO(), compact=True, border=2)
    return drawn.getvalue()
