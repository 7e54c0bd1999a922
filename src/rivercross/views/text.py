"""Tables of plain text for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

Cells = tuple[str, ...]  # one row of a table

_ROWS_HELD = 500


def table(head: Cells, rows: Iterable[Cells]) -> Iterator[str]:
    """Aligned lines. A long table is written a part at a time, and its columns only ever widen."""
    widths = [0] * len(head)
    remaining = chain([head], rows)
    while part := list(islice(remaining, _ROWS_HELD)):
        columns = []
        for at, column in enumerate(zip(*part, strict=True)):
            widths[at], padded = _padded(column, widths[at])
            columns.append(padded)
        yield "".join("  ".join(cells).rstrip() + "\n" for cells in zip(*columns, strict=True))


def _padded(column: tuple[str, ...], least: int) -> tuple[int, list[str]]:
    """The width of a column, and its cells with spaces added up to that width."""
    if "".join(column).isascii():
        width = max(least, *map(len, column))
        return width, [cell.ljust(width) for cell in column]

    from rich.cells import cell_len  # a Chinese character is two columns wide

    width = max(least, *map(cell_len, column))
    return width, [cell + " " * (width - cell_len(cell)) for cell in column]
