"""The typing rules. Every case runs through the small and the bulk reader."""

import pytest
from reading import columns, load, one_column, read, refusal

MANY = ["1.5", "2.5", "3.5", "4.5", "5.5", "6.5"]


def x(*texts, sep=",", **options):
    return read(one_column(*texts, sep=sep), **options)["x"]


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["+1", "-.5", "2.", "1E3", " 007 "], [1, -0.5, 2, 1000, 7]),
        (["1.5E+03", "2.5e-2", "3e2", "4e2", "5e2"], [1500, 0.025, 300, 400, 500]),
        (["3e2", "4e2"], [300, 400]),
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "0,25"], [1234.5, 0.25]),
        (["1\xa0234,5", "2 000"], [1234.5, 2000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−3", "１２", "(4.5)", "6-"], [-3, 12, -4.5, -6]),
        (["$5", "-$1,200.50", "$-3", "($2)", "7"], [5, -1200.5, -3, -2, 7]),
        (["5,5 €", "12 €"], [5.5, 12]),
        (["25%", "7.5 %"], [0.25, 0.075]),
        (["1.5 kg", "2kg"], [1.5, 2]),
        (["1.2万", "8000", "3.5万"], [12000, 8000, 35000]),
        (["1,5 тыс.", "2 тыс."], [1500, 2000]),
        (["1,200.5%", "0.3", "５％"], [12.005, 0.3, 0.05]),
        (["1", "#Н/Д", "<NA>", "\\N"], [1, None, None, None]),
        (["1", "NA", "n/a", "#N/A", "nan", "NULL", "-", "?", ""], [1, *[None] * 8]),
    ],
)
def test_numbers_as_people_write_them(texts, numbers):
    assert x(*texts) == numbers


@pytest.mark.parametrize(
    "texts",
    [
        ["2", "3", "4", "5more"],
        [*map(str, range(2, 11)), "J", "Q", "K", "A"],
        ["2 doors", "4 doors"],
        ["12B", "14B"],
        ["1_000", "0x1F"],
        ["10²", "10³"],
        ["10-14", "15-19"],
        ["08:30", "09:00"],
        ["1.2.10", "1.3.11"],
        ["NA", "EU", "None", "-"],
        ["$", "$$"],
        ["1\n2", "3"],
    ],
)
def test_what_is_not_numbers_stays_as_written(texts):
    assert x(*(f'"{text}"' if "\n" in text else text for text in texts)) == texts


@pytest.mark.parametrize("stray", ["9.2S", "None", "#DIV/0!", "1,5", "inf", "-Infinity", "1e999", "nan(1)"])
@pytest.mark.parametrize("rows_above", [0, 60])
def test_a_stray_among_numbers_is_refused_wherever_it_is(stray, rows_above):
    content = one_column("7.25", *MANY * (rows_above // 6), stray, *MANY)
    message = refusal(content)
    assert f"line {rows_above + 3}, column 'x': '{stray}'" in message
    assert "--na" in message
    assert read(content, na=(stray,))["x"][rows_above + 1] is None
    assert read(content, nominal=("x",))["x"][rows_above + 1] == stray


def test_a_late_word_makes_a_short_list_nominal():
    assert x(*["1", "2", "3", "4"] * 20, "5more")[-2:] == ["4", "5more"]


def test_na_can_be_a_number():
    assert x(*MANY, "-999", na=("-999",))[-1] is None


def test_numeric_insists():
    assert "'5more' is not a number" in refusal(one_column("2", "5more"), numeric=("x",))


def test_another_column_settles_the_decimal_mark():
    assert read("a;b;c\n1,250;0,5;x\n2,500;1;y\n")["a"] == [1.25, 2.5]
    assert read("a;b;c\n1.250;0,5;x\n2.500;1;y\n")["a"] == [1250, 2500]
    assert read("a\tb\tc\n1,250\t0.5\tx\n2,500\t1\ty\n")["a"] == [1250, 2500]


@pytest.mark.parametrize(
    ("sep", "text", "number"), [(",", "1,250", 1250), (";", "1,250", 1.25), (";", "1.250", 1.25)]
)
def test_a_guessed_decimal_mark_has_a_notice(sep, text, number):
    content = one_column(text, text, sep=sep)
    assert read(content)["x"] == [number] * 2
    assert "--decimal" in load(content).notices[0]


def test_an_open_decimal_mark_is_refused_until_it_is_given():
    content = one_column("1,250", "950", sep="\t")
    assert "decimals or thousands" in refusal(content)
    assert read(content, decimal=",")["x"] == [1.25, 950]
    assert read(content, decimal=".")["x"] == [1250, 950]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2024-03-25",
            "2024/3/25",
            "2024.03.25",
            "25.03.2024",
            "25.03.24",
            "25/03/2024",
            "3/25/24",
            "25-03-2024",
        ),
        *("25 Mar 2024", "25-Mar-24", "25MAR2024", "March 25th, 2024", "Mon, 25 March 2024", "20240325"),
        *("2024年3月25日", "25 марта 2024 г.", "25. März 2024", "2024-03-25T00:00:00Z", "3/25/2024 12:00 AM"),
    ],
)
def test_dates_in_their_usual_spellings(text):
    assert x(text, "", "NA") == ["2024-03-25", None, None]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2024-03-25 14:05:09.25", "2024-03-25 14:05:09.250"),
        ("3/25/2024 2:05 pm", "2024-03-25 14:05:00"),
        ("2024-03-25T01:00:00+05:30", "2024-03-24 19:30:00"),
        ("2024/3/25 下午2:05", "2024-03-25 14:05:00"),
        ("2024-03", "2024-03-01"),
        ("Mar-24", "2024-03-01"),
        ("1899-12-31", "1899-12-31"),
    ],
)
def test_times_zones_and_months(text, shown):
    assert x(text) == [shown]


def test_day_and_month_that_could_be_swapped_have_a_notice():
    content = one_column("01/02/2024", "03/04/2024")
    assert read(content)["x"] == ["2024-01-02", "2024-03-04"]
    assert "--date-order dmy" in load(content).notices[0]
    assert read(content, date_order="dmy")["x"] == ["2024-02-01", "2024-04-03"]
    assert load(content, date_order="dmy").notices == []


def test_one_late_date_settles_the_order():
    loaded = load(one_column(*["01/02/2024"] * 50, "13/02/2024"))
    assert (columns(loaded)["x"][0], loaded.notices) == ("2024-02-01", [])


def test_another_column_settles_the_order():
    loaded = load("from,to,c\n01/02/2024,13/02/2024,a\n")
    assert (columns(loaded)["from"], loaded.notices) == (["2024-02-01"], [])


def test_a_two_digit_year_could_come_first():
    assert "--date-order ymd" in load(one_column("24-03-25")).notices[0]
    assert x("24-03-25", date_order="ymd") == ["2024-03-25"]


def test_an_impossible_date_is_refused():
    days = [f"2023-02-{day}" for day in range(20, 30)]
    assert "line 11, column 'x': '2023-02-29' is not a date" in refusal(one_column(*days))


@pytest.mark.parametrize("texts", [["13/01/2024", "01/13/2024"], ["2", "3", "4", "5more"]])
def test_dates_or_numbers_become_categories_only_with_a_notice(texts):
    assert "so the column is nominal" in load(one_column(*texts)).notices[0]


def test_eight_digit_numbers_are_dates_only_if_all_are():
    assert x("20240325", "20249999") == [20240325, 20249999]


def test_fold_case_keeps_the_first_spelling():
    assert x("Aa", "b", "AA", fold_case=True) == ["Aa", "b", "Aa"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("2024-03-25T10:30", "2024-03-25 10:30:00"),
        ("1969-12-31 23:59:59.9996", "1969-12-31 23:59:59.999"),
        ("2024-03-25 01:30:15.25+03", "2024-03-24 22:30:15.250"),
        ("2024-03-25T10:30:00Z", "2024-03-25 10:30:00"),
        ("1500-03-25 10:30:00", "1500-03-25 10:30:00"),
        ("2024-03-25 24:00:00", "2024-03-26"),
        ("2024年3月25日10:30", "2024-03-25 10:30:00"),
        ("2024年3月25日 星期一", "2024-03-25"),
        ("03.2024", "2024-03-01"),
        ("2024/3", "2024-03-01"),
        ("мар.24", "2024-03-01"),
    ],
)
def test_moments_as_databases_and_spreadsheets_write_them(written, shown):
    assert read(one_column(written, "NA", written))["x"] == [shown, None, shown]


def test_a_percentage_that_lost_its_sign_is_refused():
    assert "line 3, column 'x': '30' is not a percentage" in refusal(one_column("25%", "30", "40%"))


@pytest.mark.parametrize(
    "text", ["5-Jan", "3月1日", "2024Q1", "9:30", "1.2.24", "Mon Mar 25 10:30:00 CST 2024"]
)
def test_a_date_that_is_not_read_never_becomes_a_category_silently(text):
    (notice,) = load(one_column(text, text)).notices
    assert text in notice
    assert not load(one_column(text, text), nominal=("x",)).notices


@pytest.mark.parametrize("text", ["10-19", "1.2.3", "May", "B12", "1:0.5"])
def test_other_categories_get_no_notice_about_dates(text):
    assert not load(one_column(text, text)).notices


def test_numbers_are_found_below_a_long_run_of_one_value():
    texts = ["0"] * 30 + [f"{row}.5" for row in range(30)]
    assert x(*texts) == list(map(float, texts))


def test_a_class_with_one_value_gets_a_notice():
    assert "--target" in load("x,go,remark\n5,yes,ok\n7,no,ok\n").notices[0]


def test_a_padded_number_that_stands_for_a_gap():
    assert x(*MANY, "  -999 ", na=("-999",))[-1] is None


def test_a_typed_date_order_is_binding():
    content = one_column("01/02/2024", "03/04/2024", "05/06/2024", "01/13/2024")
    assert "line 5, column 'x': '01/13/2024' is not a date in the order dmy" in refusal(
        content, date_order="dmy"
    )
    assert x("25.03.2024", date_order="ymd") == ["2024-03-25"]
    assert "day first" in load(one_column("01.02.2024"), date_order="ymd").notices[0]


@pytest.mark.parametrize("texts", [["5", "5-", "4"], ["5", "5-", "4", "4-", "3", "3-", "2"], ["(1)", "(12)"]])
def test_school_marks_and_codes_are_not_negative_numbers(texts):
    assert x(*texts) == texts
    assert "--numeric" in load(one_column(*texts)).notices[0]


def test_an_accountants_minus_has_a_notice():
    assert "'(4.5)' is read as -4.5" in load(one_column("7", "(4.5)")).notices[0]
    assert x("5", "5-", numeric=("x",)) == [5, -5]


def test_seasons_are_not_months():
    assert x("2009-10", "2010-11", "2011-12") == ["2009-10", "2010-11", "2011-12"]
    assert x("2009-10", "2009-11") == ["2009-10-01", "2009-11-01"]
