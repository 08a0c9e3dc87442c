"""A short, seeded form of tests/fuzz/fuzz_readers.py, and the files that it has found."""

import random

import pytest
from damage import check, damaged, seeds
from reading import load, read, refusal


@pytest.mark.parametrize("kind", ["csv", "arff"])
@pytest.mark.parametrize("seed", range(3))
def test_damaged_inputs(kind, seed):
    chance = random.Random(seed)
    for content in chance.choices(seeds(kind), k=100):
        check(damaged(content, chance))


def test_ids_that_round_to_one_number_still_label_the_rows():
    rows = "".join(f"{10**18 + 7 * row},{'ab'[row % 2]},{'yn'[row % 2]}\n" for row in range(9))
    assert [column.attribute.name for column in load("id,x,class\n" + rows).left_out] == ["id"]


def test_a_closing_brace_in_quotes_is_a_value():
    content = "@relation r\n@attribute x {'a}',b}\n@attribute c {y}\n@data\n'a}',y\nb,y\n"
    assert read(content)["x"] == ["a}", "b"]


def test_a_second_header_is_found_though_some_names_are_numbers():
    part = "town,2019,class\n" + "".join(f"{'ab'[row % 2]},{row}.5,{'yn'[row % 2]}\n" for row in range(6))
    assert "line 8: the header comes again" in refusal(part * 2)
