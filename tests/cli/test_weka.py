"""`dtree weka` on the project's own tables: Weka's output for them, and where we go beyond Weka."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from noisy import noisy_csv
from support import DATA, SAMPLES, run
from weka_differences import AREAS, COUNT, FAULT, TIE, differences, without_timings

from dtree_cli.core.learn import is_compiled
from dtree_cli.views.java import col, java, short, short_36, three

_, *PARTS = re.split(r"(?m)^\$ (.*)\n", (DATA / "weka" / "reports.txt").read_text(encoding="utf-8"))
RECORDED = dict(zip(PARTS[::2], PARTS[1::2], strict=True))

# Where the order of adding fractional rows shows. Every other output is identical.
ALLOWED = {"J48 -t commute.csv -C 0.25 -M 2 -v": {AREAS}, "J48 -t orchard.arff": {AREAS}}


@pytest.fixture(autouse=True)
def tables(in_scratch_folder):
    for path in (*SAMPLES.glob("*.*"), *(DATA / "weka").glob("*.arff")):
        shutil.copy(path, path.name)


def weka(line, **options):
    return run("weka", *shlex.split(line), **options)


def printed(line, **options):
    return without_timings(weka(line, **options).stdout)


@pytest.mark.parametrize("line", RECORDED)
def test_prints_what_weka_printed(line):
    assert differences(RECORDED[line], printed(line)) <= ALLOWED.get(line, set())


CLASS_LINE = " " * 17 + "0.900    0.032    0.900      0.900    0.900      0.868    0.974     0.926     raw"


@pytest.mark.parametrize(
    ("theirs", "ours", "kind"),
    [
        ("a = x: yes (3.37/1.0)", "a = x: yes (3.38/1.0)", COUNT),
        ("a = x: yes (3.37/1.0)", "a = x: yes (3.39/1.0)", FAULT),
        ("a = x: yes (3.37/1.0)", "a = x: no (3.37/1.0)", FAULT),
        ("a = x: yes (3.37/0.0)", "a = x: yes (3.37)", FAULT),
        ("a <= 0.561: yes (3.0)", "a <= 0.56: yes (3.0)", FAULT),
        ("a <= 0.561", "a <= 0.562", FAULT),
        (CLASS_LINE, CLASS_LINE.replace("0.926", "0.921"), AREAS),
        (CLASS_LINE, CLASS_LINE.replace("0.868", "0.869"), FAULT),
        ("Mean absolute error  0.0987", "Mean absolute error  0.0988", FAULT),
        ("1  1:no  1:no     *0.5,0.5", "1  1:no  2:yes  +  0.5,*0.5", TIE),
        ("1,1:no,1:no,,*0.5,0.5,?", "1,1:no,2:yes,+,0.5,*0.5,?", TIE),
        ("1  1:no  1:no     *0.6,0.4", "1  1:no  2:yes  +  0.6,*0.4", FAULT),
    ],
)
def test_only_what_the_order_of_addition_explains_is_forgiven(theirs, ours, kind):
    assert differences(theirs, ours) == {kind}


def test_takes_the_full_class_name():
    assert printed("weka.classifiers.trees.J48 -t play.arff") == RECORDED["J48 -t play.arff"]


def test_a_table_may_come_from_excel_or_standard_input_and_stays_chinese():
    run("convert", "comfort.csv", "comfort.xlsx")
    expected = RECORDED["J48 -t comfort.csv -U -v"]
    assert "穿衣指数 = 较多: 不舒适" in expected
    assert printed("J48 -t comfort.xlsx -U -v") == expected
    assert printed("J48 -t - -U -v", stdin=Path("comfort.csv").read_bytes()) == expected


def test_row_labels_stay_until_they_are_ignored():
    kept = weka("J48 -t play.csv -no-cv -p first-last")
    assert "(Day,Outlook," in kept.stdout
    assert "--ignore Day" in kept.stderr
    assert printed("Id3 -t play.csv --ignore Day") == RECORDED["Id3 -t play.arff"]


def test_a_test_set_is_matched_by_names():
    Path("new.csv").write_text(
        "PlayTennis,Wind,Humidity,Outlook,Temperature\nYes,Weak,High,Rain,Hot\nYes,Weak,High,Sunny,Cool\n"
    )
    assert printed("J48 -t play.arff -T new.csv -o -v").endswith(" 0 0 | a = No\n 1 1 | b = Yes\n\n")


@pytest.mark.parametrize("subject", ["J48 -t play.arff", "Id3 -t play.arff", "J48 -l play.model"])
def test_rows_to_predict_need_no_class_column(subject):
    weka("J48 -t play.arff -d play.model")
    Path("new.csv").write_text("Wind,Humidity,Outlook,Temperature\nWeak,High,Rain,Hot\nWeak,High,Sunny,Hot\n")
    lines = printed(f"{subject} -T new.csv -p 0").strip().splitlines()
    assert [line.split() for line in lines[-2:]] == [["1", "1:?", "2:Yes", "1"], ["2", "1:?", "1:No", "1"]]
    assert "no column 'PlayTennis'" in weka(f"{subject} -T new.csv", status=1).stderr


def test_a_loaded_model_reports_as_weka_does_without_the_relative_errors():
    weka("J48 -t orchard.arff -A -d orchard.model")
    recorded = RECORDED["J48 -t orchard.arff -A -T orchard-test.arff -o -v"]
    expected = re.sub(r"(?m)^(Relative absolute|Root relative squared) error.*\n", "", recorded)
    assert printed("J48 -l orchard.model -T orchard-test.arff -o") == expected


def test_a_saved_model_serves_the_other_commands():
    weka("J48 -t play.arff -d play.model")
    assert run("predict", "play.model", "--row", "Outlook=Overcast", "--bare").stdout == "Yes\n"
    assert json.loads(run("explain", "play.model", "--format", "json").stdout)["nodes"][0]["rows"] == 14


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("-U", "--prune none"),
        ("-U -O -M 1", "--prune none --no-collapse --min-leaf 1"),
        ("-C 0.05", "--confidence 0.05"),
        ("-S", "--no-raising"),
        ("-R -N 4 -Q 9", "--prune rep --holdout 4 --seed 9 --no-holdout-shuffle --cut-on-tie --no-collapse"),
        ("-B", "--branches value"),
        ("-J", "--no-mdl"),
        ("-A", "--laplace"),
        ("-doNotMakeSplitPointActualValue", "--threshold midpoint"),
    ],
)
def test_each_flag_of_j48_has_a_readable_option(flags, options):
    weka(f"J48 -t orchard.arff {flags} -no-cv -d weka.json")
    run("train", "orchard.arff", *options.split(), "-o", "train.json")
    from_weka, from_train = (json.loads(Path(name).read_text()) for name in ("weka.json", "train.json"))
    assert (from_weka["settings"], from_weka["tree"]) == (from_train["settings"], from_train["tree"])


@pytest.mark.parametrize(
    ("table", "cause"), [("commute.csv", "numbers or dates"), ("gaps.csv", "missing values")]
)
def test_id3_names_a_train_command_that_works(table, cause):
    Path("gaps.csv").write_text("sky,wind,play\nsun,weak,yes\nrain,,no\nsun,strong,yes\n")
    message = weka(f"Id3 -t {table}", status=1).stderr
    assert f"Weka's Id3 cannot handle {cause}" in message
    run(*shlex.split(re.search("`dtree (.*)`", message)[1]))
    assert Path(table).with_suffix(".id3.json").exists()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("NaiveBayes -t play.arff", 2, "must be J48 or Id3, not 'NaiveBayes'"),
        ("J48", 2, "no training file"),
        ("J48 play.arff", 2, "'play.arff' follows no flag"),
        ("J48 -t play.arff -k", 2, "does not take -k"),
        ("J48 -t play.arff -threshold-file roc.arff", 2, "does not take -threshold-file"),
        ("J48 -t play.arff -M", 2, "-M needs a value"),
        ("J48 -t play.arff -M 1 -M 2", 2, "-M is given twice"),
        ("J48 -t play.arff -M 1.5", 2, "-M must be a whole number"),
        ("J48 -t play.arff -C 1", 2, "-C must be a number between 0 and 1"),
        ("J48 -t play.arff -U -C 0.1", 2, "-U cannot be used with -C"),
        ("J48 -t play.arff -N 4", 2, "-N needs -R"),
        ("J48 -t play.arff -x 1", 2, "-x must be a whole number from 2 up"),
        ("J48 -t play.arff -split-percentage 100", 2, "between 0 and 100"),
        ("J48 -t play.arff -distribution", 2, "-distribution needs -p"),
        ("J48 -t play.arff -p 9", 2, "'9' is not a column from 1 to 5"),
        ("J48 -t play.arff -classifications XML", 2, "does not take 'XML'"),
        ("Id3 -t play.arff -U", 2, "-U is a flag of J48"),
        ("J48 -t absent.arff", 1, "no file absent.arff"),
        ("J48 -t play.arff -c 9", 1, "no column '9' for -c"),
        ("J48 -t rare.arff", 1, "more folds (10) than rows (5)"),
        ("J48 -t play.arff -R -N 13", 1, "-R has more folds (13) than there are rows to learn from (12)"),
        ("J48 -t play.arff -d play.arff", 1, "Will not write over play.arff"),
        ("J48 -l java.model -T play.arff", 1, "saved by Weka itself"),
    ],
)
def test_refuses_by_name_and_prints_no_report(line, status, message):
    Path("java.model").write_bytes(b"\xac\xed\x00\x05sr")
    result = weka(line, status=status)
    assert message in result.stderr
    assert result.stdout == ""


def test_a_confidence_above_a_half_gets_a_notice():
    assert "-C above 0.5" in weka("J48 -t play.arff -C 0.7").stderr


@pytest.mark.parametrize("flags", ["-o", "-p 0 -distribution"])
@pytest.mark.skipif(not is_compiled(), reason="only compiled kernels run in threads")
def test_threads_change_no_byte(flags):
    Path("noisy.csv").write_text(noisy_csv(20_000))
    assert printed(f"J48 -t noisy.csv {flags} --jobs 1") == printed(f"J48 -t noisy.csv {flags} --jobs 3")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (java(2), "2.0"),
        (java(9.7848e11), "9.7848E11"),
        (java(1e-4), "1.0E-4"),
        (short(0.125, 2), "0.13"),  # an exact half goes up
        (short(1.005, 2), "1"),  # the double is just under the half
        (short(-0.00001, 4), "-0"),
        (short_36(-0.00001, 4), "0"),
        (three(1.0005), "1.001"),  # rounds the printed digits
        (three(float("nan")), "?"),
        (col(70.5, 12, 4), "     70.5   "),
    ],
)
def test_numbers_print_as_in_java(text, expected):
    assert text == expected
