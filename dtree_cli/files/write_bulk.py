"""`write_lines` for large tables: pyarrow spells and joins blocks of rows, on every core."""

from array import array
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

import pyarrow as pa

from dtree_cli.core.dataset import Floats, Ints
from dtree_cli.files.arrow_cells import (
    MatchSubstringOptions,
    ReplaceSubstringOptions,
    SliceOptions,
    SplitPatternOptions,
    cast,
    compute,
    from_numbers,
    from_texts,
)
from dtree_cli.files.write_lines import Coded, Moments, Numbers, Texts, Writable, number_text

BLOCK_CELLS = 250_000
FEWEST_BLOCK_ROWS = 1000

# Outside this range Python and pyarrow disagree on when to use an exponent.
_LEAST_PLAIN, _MOST_PLAIN = from_numbers(array("d", [1e-4, 1e10]))
_ZERO = from_numbers(array("d", [0]))[0]


def write_blocks(file: IO[bytes], columns: Sequence[Writable], separator: str, start: str, end: str) -> None:
    spellers = list(map(_speller, columns))
    step = max(BLOCK_CELLS // len(columns), FEWEST_BLOCK_ROWS)

    def block(first_row: int) -> pa.Buffer:
        cells = [spell(slice(first_row, first_row + step)) for spell in spellers]
        cells[0] = _between(start, cells[0], "")
        cells[-1] = _between("", cells[-1], end)
        return _bytes_of(compute("binary_join_element_wise", *cells, _text(separator)))

    # Only a few blocks are ahead of the file, so a slow or closed pipe costs no memory and no time.
    ahead: deque[Future[pa.Buffer]] = deque()
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for first_row in range(0, len(columns[0].data), step):
            ahead.append(pool.submit(block, first_row))
            if len(ahead) > pa.cpu_count():
                file.write(ahead.popleft().result())
        for future in ahead:
            file.write(future.result())


def split_lines(text: memoryview) -> pa.Array:
    """Of a text that ends in a line break."""
    ends = pa.py_buffer(array("q", [0, len(text) - 1]))
    whole = pa.Array.from_buffers(pa.large_string(), 1, [None, ends, pa.py_buffer(text)])
    return compute("split_pattern", whole, options=SplitPatternOptions("\n")).values


def joined(numbers: array[Any]) -> str:
    """With commas between."""
    texts = _numbers(numbers) if numbers.typecode == "d" else cast(from_numbers(numbers), pa.string())
    whole = pa.ListArray.from_arrays(from_numbers(array("i", [0, len(texts)])), texts)
    return str(compute("binary_join", whole, _text(","))[0].as_py())


def codes_of(data: Ints) -> pa.Array:
    """With nulls for the gaps."""
    codes = _array(data, pa.int32())
    return _only(codes, compute("greater_equal", codes, from_numbers(array("i", [0]))[0]))


def numbers_of(data: Floats) -> pa.Array:
    """With nulls for the gaps."""
    numbers = _array(data, pa.float64())
    return _only(numbers, compute("is_finite", numbers))


def moments_of(data: Floats) -> pa.Array:
    return cast(cast(compute("floor", numbers_of(data)), pa.int64()), pa.timestamp("ms"))


def _array(data: Ints | Floats, kind: pa.DataType) -> pa.Array:
    return pa.Array.from_buffers(kind, len(data), [None, pa.py_buffer(data)])


def _only(values: pa.Array, is_known: pa.Array) -> pa.Array:
    return pa.Array.from_buffers(values.type, len(values), [is_known.buffers()[1], values.buffers()[1]])


def _text(text: str) -> pa.Scalar:
    """`pa.scalar` would load pandas."""
    return from_texts([text])[0]


def _between(before: str, texts: pa.Array, after: str) -> pa.Array:
    if not before and not after:
        return texts
    return compute("binary_join_element_wise", _text(before), texts, _text(after), _text(""))


def _speller(cells: Writable) -> Callable[[slice], pa.Array]:
    """A function from a range of rows to their cells' texts."""
    if isinstance(cells, Texts):
        return lambda rows: _texts(cells.data[rows], cells)
    if isinstance(cells, Coded):
        spellings = from_texts(cells.spellings)
        return lambda rows: _filled(compute("take", spellings, codes_of(cells.data[rows])), spellings[-1])
    gap = _text(cells.gap)
    if isinstance(cells, Numbers):
        return lambda rows: _filled(_between(cells.before, _numbers(cells.data[rows]), cells.after), gap)
    return lambda rows: _filled(_dates(cells.data[rows], cells), gap)


def _filled(texts: pa.Array, gap: pa.Scalar) -> pa.Array:
    return compute("coalesce", texts, gap) if texts.null_count else texts


def _texts(texts: Any, cells: Texts) -> pa.Array:
    if isinstance(texts, list):
        texts = from_texts(texts)
    else:  # copied first, since a slice of a large array may lie beyond the reach of a plain one
        texts = cast(pa.concat_arrays(getattr(texts, "chunks", [texts])), pa.string())
    content = _bytes_of(texts).to_pybytes() if cells.special else b""
    found = bytes(byte for byte in cells.special if byte in content).decode()
    if not found:
        return texts
    if found != cells.separator:
        return _each_distinct(texts, cells.spell)
    # Numbers with decimal commas all differ, so spelling each would be slow.
    has_separator = compute("match_substring", texts, options=MatchSubstringOptions(found))
    return compute("if_else", has_separator, _between('"', texts, '"'), texts)


def _numbers(data: Floats) -> pa.Array:
    numbers = compute("add", numbers_of(data), _ZERO)  # -0 becomes 0
    with suppress(pa.ArrowInvalid):  # whole numbers are spelt five times as fast
        return cast(cast(numbers, pa.int64()), pa.string())
    texts, sizes = cast(numbers, pa.string()), compute("abs", numbers)
    is_tiny = compute("and", compute("greater", sizes, _ZERO), compute("less", sizes, _LEAST_PLAIN))
    differs = compute("or", is_tiny, compute("greater_equal", sizes, _MOST_PLAIN))
    if not differs.true_count:
        return texts
    respelt = _each_distinct(compute("filter", numbers, differs), number_text)
    return compute("replace_with_mask", texts, differs, respelt)


def _dates(data: Floats, cells: Moments) -> pa.Array:
    texts = cast(moments_of(data), pa.string())
    texts = compute("utf8_slice_codeunits", texts, options=SliceOptions(0, cells.width))
    return compute("replace_substring", texts, options=ReplaceSubstringOptions(" ", cells.before_time))


def _each_distinct(values: pa.Array, spell: Callable[[Any], str]) -> pa.Array:
    coded = compute("dictionary_encode", values)
    return compute("take", from_texts(list(map(spell, coded.dictionary.to_pylist()))), coded.indices)


def _bytes_of(texts: pa.Array) -> pa.Buffer:
    """All of the strings, end to end."""
    _, offsets, content = texts.buffers()
    starts = memoryview(offsets).cast("i")
    return content[starts[texts.offset] : starts[texts.offset + len(texts)]]
