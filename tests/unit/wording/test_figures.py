from hypothesis import given
from hypothesis import strategies as st

from youden import evaluate
from youden.wording import figures
from youden.wording.chance import chance_notice

uncertain = st.one_of(
    st.floats(0, 1, exclude_min=True, exclude_max=True), st.floats(1e-16, 1e-2).map(lambda x: 1 - x)
)


@given(uncertain)
def test_no_uncertain_probability_reads_as_certain(p):
    texts = {figures.percent(p), figures.percent_bound(p, up=p < 0.5), figures.given_percent(p)}
    assert not texts & {"0%", "100%", "0.000000%"}
    assert len(figures.percent(p).strip("<>%").replace(".", "").lstrip("0")) <= 3


@given(uncertain)
def test_a_bound_is_rounded_so_that_it_stays_true(p):
    low, high = (float(figures.percent_bound(p, up=up).strip("<%")) / 100 for up in (False, True))
    assert (low <= p + 1e-11 or p < 1e-8) and p - 1e-11 <= high


def test_frequencies():
    texts = [
        figures.frequency(p) for p in (0.0024, 0.0025, 0.009, 0.997, 0.231, 0.3, 0.99999, 0.4567)
    ]
    assert texts == [
        "about 1 in 417",
        "1 in 400",
        "9 in 1,000",
        "997 in 1,000",
        "231 in 1,000",
        "3 in 10",
        "about 99,999 in 100,000",
        "about 46 in 100",
    ]


def test_a_p_value_never_rounds_onto_the_threshold():
    texts = [figures.p_value(p) for p in (0.0501, 0.04996, 0.0321, 1e-9)]
    assert texts == ["p = 0.0501", "p = 0.04996", "p = 0.032", "p < 0.0001"]


def test_verdicts_on_chance():
    def said(*cells):
        return " ".join(chance_notice(evaluate(*cells))[:2])

    assert "Beats chance J is at least 0.54, with 95% confidence" in said(85, 51, 16, 182)
    assert "too few patients to tell" in said(10, 1, 0, 1)
    assert "swapped" in said(16, 182, 85, 51)
    assert said(50, 50, 50, 50).startswith("Not shown to beat chance")
    assert "at least" not in said(3, 2, 1, 4)
