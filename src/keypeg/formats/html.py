"""Results as HTML, for notebooks. All text is escaped, and the colours suit any theme."""

from collections.abc import Sequence
from html import escape

_LONGEST_BAR_EM = 16
_BAR = '<div style="width:{:.2f}em;min-width:{}px;height:0.9em;background:#4c8bd6"></div>'


def bar_table(
    caption: str,
    header: Sequence[str],
    rows: Sequence[tuple[Sequence[object], float]],
    *,
    full: float | None = None,
    notes: Sequence[str] = (),
) -> str:
    """A table whose rows each end in a bar. A bar of `full` is the longest that there can be."""
    full = full or max((amount for _, amount in rows), default=0) or 1
    lines = [f"<tr>{_cells('th', header)}<th></th></tr>"]
    for cells, amount in rows:
        bar = _BAR.format(_LONGEST_BAR_EM * min(amount / full, 1), int(amount > 0))
        lines.append(f"<tr>{_cells('td', cells)}<td>{bar}</td></tr>")
    after = f"<p>{'<br/>'.join(map(escape, notes))}</p>" if notes else ""
    return f"<div><p><b>{escape(caption)}</b></p><table>{''.join(lines)}</table>{after}</div>"


def _cells(tag: str, cells: Sequence[object]) -> str:
    style = "text-align:right;padding:0.2em 0.6em"
    return "".join(f'<{tag} style="{style}">{escape(str(cell))}</{tag}>' for cell in cells)
