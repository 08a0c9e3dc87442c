"""The HTML report, in headless Chromium."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from support import DATA, SAMPLES, run
from trees import AWKWARD, awkward, bush, chain, every_test, fan, play, saved

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
PLAY = (SAMPLES / "play.csv", "--algo", "id3")


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH, so the report cannot be opened")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def report(browser):
    """Opens a report offline. No script may fail, and nothing else may be loaded."""
    page, faults, loaded = browser.new_page(offline=True), [], set()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: loaded.add(request.url))
    address = Path("report.html").resolve().as_uri()

    def opened(*arguments):
        run("render", *arguments, "-o", "report.html")
        page.goto(address)
        return page

    yield opened
    page.close()
    assert (faults, loaded) == ([], {address})


def titles(page, within=".node"):
    return page.locator(f"{within} b").all_text_contents()


def node(page, title):
    return page.locator(".node b").get_by_text(title, exact=True)


def rows_of(page, section):
    return [row.split("\t") for row in page.locator(f"#{section} tbody tr").all_inner_texts()]


def test_the_page_has_the_tree_rules_importance_and_confusion_matrix(report):
    page = report(*PLAY)
    assert titles(page) == ["Outlook", "Humidity", "No", "Yes", "Yes", "Wind", "Yes", "No"]
    assert rows_of(page, "rules")[2] == ["3", "Outlook = Overcast", "Yes", "4", "28.6%", "100.0%"]
    # 5/14 of 0.971 bits each, and the root's gain.
    assert [row[-1] for row in rows_of(page, "importance")] == ["0.347", "0.347", "0.247"]
    assert rows_of(page, "confusion") == [["No", "5", "0"], ["Yes", "0", "9"]]


def test_the_confusion_matrix_has_a_row_for_each_actual_class(report):
    assert rows_of(report(*PLAY, "--max-depth", 0), "confusion") == [["No", "0", "5"], ["Yes", "0", "9"]]


def test_clicking_a_node_shows_its_working(report):
    page = report(*PLAY)
    working = page.locator("#working")
    assert all(figure in working.inner_text() for figure in ("9/14", "0.940", "0.247", "0.029", "0.152"))
    node(page, "Humidity").click()
    assert all(figure in working.inner_text() for figure in ("Sunny", "3/5", "0.971", "0.571"))


def test_without_its_rows_a_model_still_has_a_report(report):
    page = report(saved(play()))
    assert "--data" in page.inner_text("#working")
    assert page.locator("#confusion").count() == 0
    assert len(rows_of(page, "rules")) == 5


def test_filling_in_a_row_lights_its_path(report):
    page = report(*PLAY, "--depth", 1)
    page.get_by_label("Outlook", exact=True).select_option(label="Rain")
    assert page.inner_text("#prediction p") == "PlayTennis: Yes"
    assert "60.0%" in page.inner_text("#prediction")
    page.get_by_label("Wind", exact=True).select_option(label="Strong")
    assert page.inner_text("#prediction p") == "PlayTennis: No"
    assert titles(page, ".lit") == ["Outlook", "Wind", "No"]
    assert "Wind = Strong" in page.inner_text("#rules .lit")
    page.get_by_text("Clear").click()
    assert page.locator(".lit").count() == 0


@pytest.mark.parametrize("options", ["--algo c45 --laplace", "--algo cart", "--algo id3 --missing value"])
def test_predictions_are_those_of_predict(report, options):
    run("train", SAMPLES / "commute.csv", "-o", "model.json", *options.split())
    rows = [
        *csv.DictReader(io.StringIO(run("predict", "model.json", SAMPLES / "commute.csv", "--proba").stdout))
    ]
    shown = report("model.json").evaluate(
        """rows => rows.map((row) => {
          for (const { control, textContent } of document.querySelectorAll("#row label")) {
            const cell = row[textContent];
            if (control.options) control.value = [...control.options].find((o) => o.text === cell).value;
            else control.value = cell.replace("?", "");
          }
          document.getElementById("row").dispatchEvent(new Event("input"));
          return document.getElementById("prediction").innerText;
        })""",
        rows,
    )
    for row, text in zip(rows, shown, strict=True):
        answer, best, *_ = filter(None, text.splitlines())
        assert answer == f"transport: {row['predicted']}"
        share = float(best.split()[-1].removesuffix("%")) / 100
        assert share == pytest.approx(float(row[f"p_{row['predicted']}"]), abs=0.001)


def test_a_date_can_be_filled_in(report):
    page = report(saved(every_test()))
    page.get_by_label("Outlook", exact=True).select_option(label="Overcast")
    page.get_by_label("Wind", exact=True).select_option(label="Gale")
    for moment, label in [("2023-11-15T00:00", "No"), ("2023-11-15T00:01", "Yes")]:
        page.get_by_label("Day", exact=True).fill(moment)
        assert page.inner_text("#prediction b") == label


def test_the_tree_folds_zooms_and_turns(report):
    page = report(*PLAY)
    page.locator(".fold").nth(1).click()
    assert titles(page) == ["Outlook", "Humidity", "Yes", "Wind", "Yes", "No"]
    page.get_by_text("Fold all", exact=True).click()
    assert len(titles(page)) == 4
    page.get_by_text("Unfold all").click()
    assert len(titles(page)) == 8
    width = node(page, "Outlook").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert node(page, "Outlook").bounding_box()["width"] == pytest.approx(1.25 * width, rel=0.05)
    page.get_by_text("Turn", exact=True).click()
    assert node(page, "Outlook").bounding_box()["x"] < node(page, "Humidity").bounding_box()["x"]


def test_the_keyboard_is_enough(report):
    page = report(*PLAY)
    for _ in range(page.locator("#tree button").count() + 1):
        page.keyboard.press("Tab")
    reached = []
    for key in ["ArrowDown", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight", "Home", "Enter"]:
        page.keyboard.press(key)
        reached += titles(page, "[aria-selected=true]:focus")
    assert reached == ["Humidity", "Humidity", "Yes", "Wind", "Yes", "Outlook", "Outlook"]
    assert titles(page) == ["Outlook"]


def test_a_print_has_no_buttons_and_fits_the_page(report):
    page = report(saved(bush(16)), "--depth", 9, "--direction", "down")
    page.emulate_media(media="print")
    assert not page.get_by_text("Unfold all").is_visible()
    assert page.locator("[role=tree]").bounding_box()["width"] < 720
    assert page.pdf().startswith(b"%PDF")


def test_markup_in_labels_stays_text(report):
    page = report(saved(awkward()), "--depth", 1)
    assert titles(page) == ['size [cm] <"a\\b">', *AWKWARD]
    assert page.locator("option").all_text_contents() == ["?", *AWKWARD]
    assert [row[2] for row in rows_of(page, "rules")] == list(AWKWARD)


def test_markup_stays_text_in_the_working_and_the_confusion_matrix(report):
    Path("tags.csv").write_text("</template>,<i>\n" + "</script>,<b>\n<!--,</td>\n" * 2)
    page = report("tags.csv", "--algo", "id3", "--header")
    assert all(text in page.inner_text("#working") for text in ("</template>", "</script>", "<!--", "<b>"))
    assert [row[0] for row in rows_of(page, "confusion")] == ["<b>", "</td>"]
    assert "R&D" in report(DATA / "inputs" / "labels-stay-text.csv", "--algo", "id3").inner_text("#working")


def test_a_deep_tree_predicts_to_its_end(report):
    page = report(saved(chain(5000)))
    page.get_by_label("x", exact=True).fill("4999")
    assert page.inner_text("#prediction b") == "Yes"
    assert "of the 5,001 rules" in page.inner_text("#rules")


def test_a_test_with_many_branches_shows_them_in_batches(report):
    page = report(saved(fan(1000)))
    before = len(titles(page))
    page.locator(".more").click()
    assert before < len(titles(page)) < 100


def test_a_rule_or_the_node_option_selects_a_node(report):
    page = report(*PLAY, "--node", "Outlook=Rain")
    assert titles(page, "[aria-selected=true]") == ["Wind"]
    page.get_by_label("Go to rule 1").click()
    assert page.get_attribute(":focus", "aria-label") == "High: No, 3 rows"
