"""Seeded random tables, sound and damaged: every reader gives the same table or the same clean error."""

import csv
import io
import random

import pyarrow as pa
import pytest
import xlsxwriter
from damage import check, damaged
from pyarrow import parquet
from reading import load, read

from dtree_cli.files import bulk

WORDS = [
    "a",
    "b c",
    "None",
    "NA",
    "é",
    "晴",
    "it's",
    '6" pipe',
    "x,y",
    "p;q",
    "two\nlines",
    "50%x",
    "{k}",
    "007",
]


def random_column(chance, n_rows):
    kind = chance.choice(["whole", "real", "word"])
    draw = {
        "whole": lambda: chance.randrange(2, 500),
        "real": lambda: round(chance.gauss(0, 9), 2),
        "word": lambda: chance.choice(WORDS),
    }[kind]
    return [
        "a" if kind == "word" else 0.5,
        *(draw() if chance.random() < 0.9 else None for _ in range(n_rows - 1)),
    ]


def random_table(seed):
    chance = random.Random(seed)
    n_rows = chance.choice([2, 15, 60])
    table = {f"x{n}": random_column(chance, n_rows) for n in range(chance.randint(1, 4))}
    return table | {"class": [chance.choice(["yes", "no"]) for _ in range(n_rows)]}


def as_rows(table):
    return [list(table), *zip(*table.values(), strict=True)]


def as_delimited(table, separator):
    csv.writer(stream := io.StringIO(), delimiter=separator).writerows(as_rows(table))
    return stream.getvalue()


def as_arff(table):
    def token(value):
        return "?" if value is None else repr(value)

    lines = ["@relation r"]
    for name, values in table.items():
        declared = ",".join(map(token, dict.fromkeys(filter(None, values))))
        lines.append(f"@attribute {name} " + (f"{{{declared}}}" if isinstance(values[0], str) else "numeric"))
    return "\n".join([*lines, "@data", *(",".join(map(token, row)) for row in as_rows(table)[1:])])


def as_workbook(table):
    with xlsxwriter.Workbook(stream := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(as_rows(table)):
            sheet.write_row(number, 0, row)
    return stream.getvalue()


def as_parquet(table):
    parquet.write_table(pa.table(table), stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize("seed", range(25))
def test_every_format_gives_the_table_that_was_written(seed):
    table = random_table(seed)
    contents = [
        *(as_delimited(table, sep) for sep in ",;\t"),
        as_arff(table),
        as_workbook(table),
        as_parquet(table),
    ]
    assert [read(content) for content in contents] == [table] * len(contents)
    assert len({load(content).dataset.schema for content in contents}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_the_edges_of_blocks_change_nothing(seed, monkeypatch):
    monkeypatch.setattr(bulk, "_PIECE_BYTES", 50)
    monkeypatch.setattr(bulk, "_STEP_BYTES", 1)
    monkeypatch.setattr(bulk, "_PIECE_ROWS", 1)
    table = random_table(seed)
    assert read(as_delimited(table, ",")) == read(as_arff(table)) == table


@pytest.mark.parametrize("seed", range(6))
def test_damaged_files(seed):
    chance = random.Random(seed)
    for _ in range(20):
        table = random_table(chance.random())
        for content in (as_delimited(table, ",").encode(), as_arff(table).encode()):
            check(damaged(content, chance))
