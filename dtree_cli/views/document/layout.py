"""Lining up text in a fixed-width font, where a Chinese character takes two cells."""

from collections.abc import Iterator, Sequence

lazy from rich.cells import cell_len

from dtree_cli.views.document.blocks import Column


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return cell_len(text)


def aligned(grid: Sequence[Sequence[str]], columns: Sequence[Column]) -> tuple[list[list[str]], list[int]]:
    """The cells, padded to the width of their column, and those widths."""
    sizes = [list(map(width_of, row)) for row in grid]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    padded = [
        [
            " " * (width - size) + cell if column.is_number else cell + " " * (width - size)
            for cell, size, width, column in zip(row, row_sizes, widths, columns, strict=True)
        ]
        for row, row_sizes in zip(grid, sizes, strict=True)
    ]
    return padded, widths


def equation_lines(lines: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each up to and after its equals sign. Names hold none of the users' text."""
    width = max(len(name) for name, _ in lines)
    return ((f"{name:{width}} = ", rest) for name, rest in lines)
