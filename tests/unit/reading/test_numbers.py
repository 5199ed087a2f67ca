import contextlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from youden import InputError
from youden.language import ENGLISH, Locale, in_language
from youden.reading import numbers
from youden.wording import figures

READ = [
    (
        numbers.count,
        [
            "1234",
            "1,234",
            "1.234",
            "1 234",
            " 1234 ",
            "１２３４",
            "1\u202f234",
            "1'234",
            "١٢٣٤",
            "1234.0",
        ],
        1234,
    ),
    (numbers.count, ["1,234,567", "1.234.567", "12,34,567"], 1234567),
    (numbers.percent, ["0,24", "0.24", "0.24 %", ".24", "０．２４％", "2.4e-1"], 0.0024),
    (numbers.percent, ["1 in 400", "1/400", "1 IN 400", "2.5 in 1,000", "5 out of 2.000"], 0.0025),
    (numbers.percent, ["1,234", "1.234"], 0.01234),
    (numbers.one_in, ["1,000", "1.000", "1 in 1000", "0.1%"], 0.001),
    (numbers.probability, ["0.24%", "0.0024", "0,0024"], 0.0024),
    (numbers.ratio, ["1.234", "1,2340"], 1.234),
    (numbers.ratio, ["inf", "∞"], math.inf),
    (numbers.decimal, ["-1234.5", "−1 234,5", "-1,234.5", "-1.234,5"], -1234.5),
]


@pytest.mark.parametrize(
    ("parse", "text", "value"), [(p, text, v) for p, texts, v in READ for text in texts]
)
def test_as_people_type_them(parse, text, value):
    assert parse(text, "It") == value


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        *[(numbers.count, text, "whole number") for text in ("12.5", "0.123", "1,23")],
        *[
            (numbers.count, text, "must be a number")
            for text in ("abc", "nan", "inf", "10²", "1_000", "12 34", "1,2,3")
        ],
        (numbers.count, "-3", "negative"),
        (numbers.count, " ", "must be filled in"),
        (numbers.count, "1000000001", "at most 1,000,000,000"),
        (numbers.count, "1e999", "too large"),
        (numbers.count, "9" * 5000, "too long"),
        (numbers.percent, "101", "0% to 100%"),
        (numbers.percent, "3/2", "not a probability"),
        (numbers.percent, "1/0", "not a probability"),
        (numbers.one_in, "0.5", "not a probability"),
        (numbers.probability, "24", "write 24%"),
        (numbers.ratio, "1,234", "write 1234 or 1.234"),
        (numbers.ratio, "-1", "negative"),
    ],
)
def test_refusals_name_the_cause(parse, text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text, "It")


@given(st.one_of(st.text(max_size=12), st.text("0123456789.,%/ -+ein'", max_size=9)))
def test_any_text_gives_a_probability_or_a_message(text):
    for parse in (numbers.percent, numbers.one_in, numbers.probability):
        with contextlib.suppress(InputError):
            assert 0 <= parse(text, "It") <= 1


COMMA = Locale("en", ",", ".")


@pytest.mark.parametrize("marks", [ENGLISH, COMMA])
@pytest.mark.parametrize(
    "text", ["1:400", "1 : 400", "1 em 400", "1 de cada 400", "1 en 400", "cerca de 5 em 2.000"]
)
def test_shares_in_any_language(marks, text):
    with in_language(marks):
        assert numbers.percent(text, "It") == numbers.probability(text, "It") == 0.0025


def test_the_doubtful_mark_is_the_one_not_in_use():
    with in_language(COMMA):
        assert numbers.ratio("1,234", "It") == 1.234
        with pytest.raises(InputError, match="write 1234 or 1,234"):
            numbers.ratio("1.234", "It")


@pytest.mark.parametrize("text", ["1.500", "1,500"])
def test_either_mark_is_doubtful_to_a_user_who_may_type_with_both(text):
    with in_language(Locale(typed_with=".,")):
        with pytest.raises(InputError, match=r"write 1500 or 1\.5\.$"):
            numbers.decimal(text, "It")
        with pytest.raises(InputError, match=r"write 1502 or 1\.5020"):
            numbers.decimal(text[:-1] + "2", "It")
        assert [numbers.decimal(x, "It") for x in ("1,5", "1.5020", "0.014")] == [1.5, 1.502, 0.014]


@pytest.mark.parametrize("text", ["inf", "-inf", "Infinity", "∞", "nan", "1e999"])
def test_a_measured_value_is_finite(text):
    with pytest.raises(InputError):
        numbers.decimal(text, "It")


@given(st.sampled_from([ENGLISH, COMMA, Locale("en", ",", "\xa0")]), st.integers(0, 10**9))
def test_what_the_page_writes_it_reads_back(marks, n):
    with in_language(marks):
        assert numbers.count(figures.count(n), "It") == n
        assert numbers.decimal(figures.typed(-n / 1000), "It") == -n / 1000
        assert numbers.percent(figures.frequency(1 / (n + 11)), "It") == pytest.approx(1 / (n + 11))
