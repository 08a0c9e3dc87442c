"""Damaged files, and what must hold for any bytes at all."""

import zlib
from math import isinf

from reading import cells, in_bulk, outcome, source
from support import DATA

from dtree_cli.errors import DtreeError
from dtree_cli.files.load import DataOptions, read_like, read_training

PIECES = [
    *(bytes([byte]) for byte in b",;\t| \n\r\"'%{}?\\-.@e019#()\0\xff"),
    *(b"NA", b"inf", b"nan", b"1e999", b"1,5", b"1.250", b"$3", b"5 kg", b"0x1F", b"1_0", b"Total", b"sep=;"),
    *(b"2024-02-30", b"1/2/24", b"20240102", b"Mar-24", b"10:30 PM", b"\n\n", b",,", b'""', b"{2}", b"{0 1}"),
    *(b"@data", b"@attribute x ", b"numeric", b"string", b"date 'yyyy-MM'"),
    *(text.encode() for text in ("\xa0", "，", "晴", "１", "²", "−", "\u200b", "\u2028", "e\u0301")),
]
OPTIONS = [
    {},
    {"encoding": "utf-8"},
    {"encoding": "utf-8", "target": "1", "na": ("0", "x")},
    {"encoding": "utf-8", "nominal": ("all",), "fold_case": True},
    {"encoding": "utf-8", "header": False, "numeric": ("1",)},
    {"encoding": "utf-8", "weight": "2", "decimal": ","},
    {"encoding": "utf-8", "skip": 1, "footer": 1, "date_order": "dmy"},
    {"encoding": "utf-8", "sep": "space", "keep": ("1",)},
]


def seeds(kind):
    return [path.read_bytes() for path in sorted((DATA / "inputs").glob(f"*.{kind}"))]


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randint(0, len(content))
        content[at : at + chance.choice([0, 0, 1, 5])] = chance.choice([b"", *PIECES])
    return bytes(content)


def check(content):
    """No error but ours, no difference between the readers, and nothing that a kernel could trip on."""
    options = OPTIONS[zlib.crc32(content) % len(OPTIONS)]
    small = outcome(content, **options)
    with in_bulk():
        assert outcome(content, **options) == small, options
    if isinstance(small, str):
        return
    loaded = read_training(source(content), DataOptions(**options))
    data = loaded.dataset
    assert all(len(column) == data.n_rows for column in (*data.columns, data.weights))
    assert all(-1 <= label < len(data.schema.classes) for label in data.labels)
    for attribute, column in zip(data.schema.attributes, data.columns, strict=True):
        if attribute.is_nominal:
            assert all(-1 <= code < len(attribute.values) for code in column)
        else:
            assert not any(map(isinf, column))
    small = _for_a_model(content, loaded)
    with in_bulk():
        assert _for_a_model(content, loaded) == small, options


def _for_a_model(content, loaded):
    try:
        matched = read_like(source(content), loaded.dataset.schema, loaded.options)
    except DtreeError as error:
        return str(error)
    data = matched.dataset
    return (
        list(map(cells, data.schema.attributes, data.columns, strict=True)),
        list(data.labels),
        matched.notices,
    )
