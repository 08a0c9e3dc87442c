"""Do the main job with the `dtree` on PATH, in an empty folder: main_job.py compiled|uncompiled"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

# Mitchell, Machine Learning, figure 3.1.
PLAY_TREE = {
    "Outlook": {
        "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
        "Overcast": "Yes",
        "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
    }
}


def main_job(folder, build):
    def dtree(words):
        print("dtree", words, flush=True)
        return subprocess.check_output(["dtree", *words.split()], cwd=folder, encoding="utf-8")

    assert f"({build})" in dtree("--version")
    (folder / "play.csv").write_text(dtree("sample play"), encoding="utf-8")
    dtree("train play.csv --algo id3")
    assert json.loads(dtree("render play.id3.json --format dict")) == PLAY_TREE
    root = json.loads(dtree("explain play.id3.json --format json"))["nodes"][0]
    assert sorted(round(test["gain"], 3) for test in root["candidates"]) == [0.029, 0.048, 0.152, 0.247]
    assert dtree("predict play.id3.json --row Outlook=Rain,Wind=Strong --bare") == "No\n"
    dtree("render play.id3.json -o play.pdf")
    assert (folder / "play.pdf").read_bytes().startswith(b"%PDF")

    # These reach the other dependencies, and the files that the package carries.
    dtree("sample commute -o commute.xlsx")
    dtree("convert commute.xlsx commute.parquet")
    dtree("convert commute.parquet commute.arff")
    assert dtree("render commute.arff --format text") == dtree("render commute.xlsx --format text")
    dtree("evaluate commute.arff --sweep max-depth=1..3 --plot depth.png")
    assert "Correctly Classified" in dtree("weka J48 -t commute.arff")
    dtree("render commute.arff -o commute.html")
    assert "def predict" in dtree("render commute.arff --format python")
    assert "Outlook" in dtree("explain play.csv --steps")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main_job(Path(scratch), sys.argv[1])
    print("The installed dtree does the main job.")
