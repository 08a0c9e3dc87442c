import os
import re
import struct
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import run, run_process
from trees import AWKWARD, X, awkward, bush, chain, fan, leaf, model_of, play, saved, stump

from dtree_cli.views.drawing import model_svg
from dtree_cli.views.palette import COLOURS
from dtree_cli.views.picture import wrapped


def drawn(model, *options):
    return ElementTree.fromstring(run("render", saved(model), "--format", "svg", *options).stdout_bytes)


def texts(element):
    return [text.text.replace("\xa0", " ").strip() for text in element.findall("{*}text")]


def groups(svg, kind):
    return svg.findall(f".//{{*}}g[@class='{kind}']")


def titles(svg):
    return [texts(node)[0] for node in groups(svg, "node")]


def test_tests_are_ovals_and_leaves_are_boxes():
    svg = drawn(play())
    ovals = [texts(node) for node in groups(svg, "node") if node.find("{*}ellipse") is not None]
    assert ovals == [["Outlook", "5 + 9 rows"], ["Humidity", "3 + 2 rows"], ["Wind", "2 + 3 rows"]]
    assert sorted(titles(svg)) == ["Humidity", "No", "No", "Outlook", "Wind", "Yes", "Yes", "Yes"]
    values = {texts(edge)[0] for edge in groups(svg, "edge")}
    assert values == {"Sunny", "Overcast", "Rain", "High", "Normal", "Weak", "Strong"}


def test_the_bar_is_the_class_mix_in_the_legends_colours():
    svg = drawn(play())
    (graph,) = groups(svg, "graph")
    assert texts(graph) == ["Play", "No", "Yes"]
    slices = groups(svg, "node")[0].findall("{*}polygon")
    assert [part.get("fill") for part in slices] == [
        key.get("fill") for key in graph.findall("{*}polygon")[1:]
    ]
    across = [[float(point.split(",")[0]) for point in part.get("points").split()] for part in slices]
    no, yes = (max(xs) - min(xs) for xs in across)
    assert no / (no + yes) == pytest.approx(5 / 14, abs=0.01)


def test_neighbouring_colours_differ_in_grey():
    greys = [
        sum(map(float.__mul__, (0.299, 0.587, 0.114), bytes.fromhex(c[1:]), strict=True)) for c in COLOURS
    ]
    assert min(abs(greys[at] - greys[at + 1]) for at in range(6)) > 10
    assert abs(greys[0] - greys[1]) > 60


def test_the_direction_can_be_chosen():
    def places(*options):
        root, _, wind = drawn(play(), *options).findall(".//{*}ellipse")
        return float(wind.get("cx")) - float(root.get("cx")), float(wind.get("cy")) - float(root.get("cy"))

    assert places("--direction", "right")[0] > places()[0]
    assert places()[1] > 0
    assert "rankdir=LR" in run("render", saved(fan(30)), "--format", "dot").stdout
    assert "rankdir" not in run("render", saved(fan(30)), "--format", "dot", "--direction", "down").stdout


def test_awkward_text_is_drawn_as_it_is():
    svg = drawn(awkward())
    shown = [title.replace("\u200b", "") for title in titles(svg)]
    assert shown == ['size [cm] <"a\\b">', *AWKWARD]
    assert [texts(edge)[0].replace("\u200b", "") for edge in groups(svg, "edge")] == list(AWKWARD)


def test_blank_and_unprintable_values_are_drawn():
    svg = drawn(stump("a", ("", " ", "\x00\n", "\uffff"), "pqrs"))
    assert [texts(edge) for edge in groups(svg, "edge")][2:] == [["\\x00\\n"], ["\ufffd"]]


def test_long_labels_wrap():
    assert wrapped("the quick brown fox jumps", 10) == ["the quick", "brown fox", "jumps"]
    assert wrapped("穿衣指数很高", 8) == ["穿衣指数", "很高"]
    assert wrapped("x" * 1000, 4, 2) == ["xxxx", "xxxx…"]
    assert len(texts(groups(drawn(stump("word " * 10, ("a", "b"), "pq")), "node")[0])) > 3


@pytest.mark.parametrize("model", [bush(3000, 40), chain(5000), fan(3000)], ids=["bush", "chain", "fan"])
def test_a_large_tree_is_folded_and_says_so(model):
    result = run("render", saved(model), "--format", "svg")
    shown = titles(ElementTree.fromstring(result.stdout_bytes))
    folded = sum(int(title.split()[0].replace(",", "")) for title in shown if title.endswith("leaves"))
    leaves = f"{model.tree.n_leaves:,} leaves"
    assert len(shown) <= 50
    assert folded + sum(title in model.schema.classes for title in shown) == model.tree.n_leaves
    assert f"Dashed boxes stand for {folded:,} of the {leaves}." in result.stdout
    assert leaves in result.stderr


def test_a_part_can_be_chosen():
    assert titles(drawn(play(), "--depth", 1)) == ["Outlook", "2 leaves", "Yes", "2 leaves"]
    below = drawn(play(), "--node", "Outlook=Rain")
    assert titles(below) == ["Wind", "Yes", "No"]
    assert "Where Outlook = Rain" in texts(groups(below, "graph")[0])
    assert len(titles(drawn(bush(60), "--max-nodes", 200))) == 119


def test_a_single_leaf_is_drawn():
    assert titles(drawn(model_of(leaf(1, 3), [X]))) == ["Yes"]


def test_pdf_and_png_need_no_graphviz_program_and_do_not_change():
    for name in ("tree.pdf", "tree.png"):
        done = run_process("render", saved(play()), "-o", name, env={**os.environ, "PATH": ""})
        assert (done.returncode, done.stderr) == (0, b"")
    pdf, png = Path("tree.pdf").read_bytes(), Path("tree.png").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert png.startswith(b"\x89PNG")
    assert min(struct.unpack(">II", png[16:24])) > 600
    assert run("render", "model.json", "--format", "pdf").stdout_bytes == pdf


def test_letters_that_no_font_has_are_reported():
    # No font has a letter from Unicode's fifth plane, where nothing is assigned.
    assert "Install" in run("render", saved(stump("\U00050000", ("a", "b"), "pq")), "-o", "tree.png").stderr
    assert run("render", saved(stump("Größe ≤", ("a", "b"), "pq")), "-o", "tree.png").stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_the_font_for_chinese_is_named():
    Path("fonts.conf").write_text("<fontconfig></fontconfig>")
    no_fonts = {**os.environ, "FONTCONFIG_FILE": str(Path("fonts.conf").resolve())}
    done = run_process("render", saved(stump("温度", ("高", "低"), "是否")), "-o", "tree.png", env=no_fonts)
    assert b"Install Noto Sans CJK" in done.stderr


def test_the_library_call_draws_what_the_command_does():
    assert model_svg(play()) == run("render", saved(play()), "--format", "svg").stdout


def test_mermaid_has_each_node_and_branch():
    lines = run("render", saved(play()), "--format", "mermaid").stdout.splitlines()
    assert lines[:2] == ["flowchart TD", '    n0(["Outlook<br>5 + 9 rows"])']
    assert '    n2["Yes<br>4 rows"]' in lines
    assert '    n0 -->|"Overcast"| n2' in lines


def test_mermaid_gets_signs_as_entities():
    labels = re.findall(r'-->\|"(.*)"\|', run("render", saved(awkward()), "--format", "mermaid").stdout)
    assert not set("".join(labels)) & set('"<>&`$%\\')
    assert tuple(re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) for label in labels) == AWKWARD
