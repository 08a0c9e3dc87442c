import json
from pathlib import Path

from support import SAMPLES, run


def inspected(*arguments, **how):
    return json.loads(run("inspect", *arguments, "--format", "json", **how).stdout)


def test_json_describes_every_column():
    found = inspected(SAMPLES / "play.csv")
    assert (found["rows"], found["target"], found["classes"]) == (14, "PlayTennis", ["No", "Yes"])
    day, _, _, _, wind, target = found["columns"]
    assert wind == {
        "name": "Wind",
        "type": "nominal",
        "values": ["Weak", "Strong"],
        "missing": 0,
        "used": True,
        "role": "attribute",
        "counts": [8, 6],
    }
    assert (day["used"], day["reason"], day["min"], day["max"]) == (False, "it only labels the rows", 1, 14)
    assert (target["used"], target["role"]) == (True, "class")


def test_gaps_and_ranges_are_the_same_in_a_large_file():
    rows = "2024-03-05,2.5,a\n?,-1,b\n2023-01-09,,?\n"
    for copies in (1, 40_000):
        when, size, target = inspected("-", stdin="when,size,c\n" + rows * copies)["columns"]
        assert (when["type"], when["min"], when["max"]) == ("date", "2023-01-09", "2024-03-05")
        assert (size["missing"], size["min"], size["max"]) == (copies, -1, 2.5)
        assert (target["missing"], target["counts"]) == (copies, [copies, copies])


def test_a_fault_in_an_ignored_column_is_no_error():
    rows = "".join(f"k,{cell},a\n" for cell in [*range(10), "9.2S"])
    assert inspected("-", "--ignore", "x", stdin="k,x,c\n" + rows)["columns"][1]["values"][-1] == "9.2S"


def test_the_table_shows_users_text_as_text():
    shown = run("inspect", "-", stdin="size [cm],c\n[/b],:smile:\n\x1b[31mred,b\n").stdout
    assert all(
        text in shown
        for text in ("2 rows, 1 attribute, 2 classes", "size [cm]", "[/b] (1)", ":smile:", r"\x1b[31m")
    )


def test_a_folder_or_a_misspelt_file():
    Path("trips.csv").touch()
    assert "is a folder" in run("inspect", ".", status=1).stderr
    assert "Did you mean 'trips.csv'?" in run("inspect", "trip.csv", status=1).stderr
