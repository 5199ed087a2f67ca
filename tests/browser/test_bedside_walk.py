"""A seeded walk over all that can be done on the two screens.

After each step, all on the screen must agree with one calculation from the sources' figures, and
a zone must have grounds that a clinician would accept.
"""

import math
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from pytest import approx

from driver import CELLS, PHONE, PRIOR

PE, IRON = "Pulmonary embolism", "Iron deficiency in anaemia"
BEDSIDE, LABORATORY, IMAGING = range(3)


class Known(NamedTuple):
    ratios: dict
    condition: str = ""
    kind: int | None = None
    rules_out_up_to: float = 1
    rules_in: bool = True
    measures: str = ""
    found_by: str = ""


def ratios(positive, negative):
    return {"positive": positive, "negative": negative}


def of_counts(a, b, c, d):
    return ratios(a * (b + d) / (b * (a + c)), c * (b + d) / (d * (a + c)))


FERRITIN = {"18 or less": 41.47, "Over 18, up to 45": 3.12, "Over 100": 0.13}
VALUES = {"18 or less": 9, "Over 18, up to 45": 30, "Over 100": 250}
LIBRARY = {
    "PERC rule": Known(ratios(1.22, 0.17), PE, BEDSIDE, 0.15, False, "perc", "perc"),
    "D-dimer": Known(ratios(97 / 59, 3 / 41), PE, LABORATORY, 0.3, False, "dimer", "d-dimer pe"),
    "D-dimer, age-adjusted cut-off": Known(
        ratios(97 / 57, 0.07), PE, LABORATORY, 0.3, False, "dimer", "age-adjusted pe"
    ),
    "CT pulmonary angiography": Known(ratios(47, 6 / 98), PE, IMAGING, 1, True, "ct", "ctpa"),
    "Compression ultrasound of the veins": Known(
        ratios(49 / 4, 51 / 96), PE, IMAGING, 0, True, "veins", "compression ultrasound pe"
    ),
    "Serum ferritin, anaemia over age 65": Known(
        FERRITIN, IRON, LABORATORY, 0, True, "ferritin", "ferritin"
    ),
}
PRIORS = {PE: {"Wells low": 6, "Wells intermediate": 23, "Wells high": 49}, IRON: {"over 65": 36}}
WELLS = {"Signs of DVT": 3, "at least as likely": 3, "Heart rate above": 1.5, "Haemoptysis": 1}
SAVED = "Zeta"
SCREEN = """() => {
    const view = document.querySelector("main > .view:not([hidden])");
    const all = (selector, root = view) => [...root.querySelectorAll(selector)];
    if (all(".stale, progress").length || !all(".test-row").length) return null;
    if (!all(".handout .plot text, .fresh .hint").length) return null;
    const texts = (selector) => all(selector).map((node) => node.textContent);
    const name = (x) => x.firstChild.textContent + all(".what span", x)[1].textContent;
    const now = view.querySelector("output[name=probability]");
    return {
        condition: texts(".sheet h2")[0],
        prior: all(".prior input")[0].value,
        thresholds: all(".thresholds input").map((box) => box.value),
        now: { ...now.dataset, text: now.textContent },
        pressed: all(".outcome[aria-pressed=true]").map(name),
        leads: all(".outcome:has(strong)").map((x) => [name(x), x.lastChild.textContent]),
        marked: all(".test-row:has(.settles) .name").map((node) => node.textContent),
        path: texts(".path li strong"),
        verdict: texts(".standing").join(),
        chart: texts(".chart-line.print-only").join(),
        handout: texts(".handout .plot text"),
    };
}"""


def shows(text, probability):
    return float(re.sub("[<>%]", "", text)) == approx(100 * probability, rel=0.05)


@dataclass
class Patient:
    condition: str = ""
    prior: float | None = None
    from_average: bool = False
    results: dict = field(default_factory=dict)
    thresholds: tuple = ("", "")
    added: dict = field(default_factory=dict)
    ticks: set = field(default_factory=set)
    scored: bool = False
    may_be_another: bool = False

    @property
    def begun(self):
        return bool(self.prior or self.results or self.added or self.ticks)


class Walk:
    """Each action changes the page, and the record of what was entered."""

    def __init__(self, app, rng):
        self.app, self.rng, self.seen = app, rng, Counter()
        self.saved, self.thresholds, self.patient = (40, 10, 10, 40), {}, Patient(PE)
        app.counts(*self.saved)
        app.save_test(SAVED, **{"Target condition": PE})
        app.find(PE, "Its scores")
        app.unfold("Handout")

    @property
    def tests(self):
        every = LIBRARY | {SAVED: Known(of_counts(*self.saved), PE)}
        here = {name: x for name, x in every.items() if x.condition == self.patient.condition}
        return here | self.patient.added

    @property
    def limits(self):
        condition = self.patient.condition
        return self.thresholds.get(condition, ("", "")) if condition else self.patient.thresholds

    def probability(self, results):
        """Within a kind and a direction, log ratios count by the harmonic series."""
        groups = {}
        for name, result in results.items():
            test = self.tests[name]
            log = math.log(test.ratios[result])
            groups.setdefault((name if test.kind is None else test.kind, log > 0), []).append(log)
        ranked = (enumerate(sorted(logs, key=abs, reverse=True), 1) for logs in groups.values())
        odds = self.patient.prior / (100 - self.patient.prior)
        odds *= math.exp(sum(log / rank for logs in ranked for rank, log in logs))
        return odds / (1 + odds)

    def answer_the_question(self, condition):
        """Says at random whether it is the same patient, and tells which was said."""
        same = self.rng.random() < 0.6
        self.app.page.get_by_role("dialog").get_by_role(
            "button", name="Same patient" if same else "New patient"
        ).click()
        self.patient.may_be_another = False
        self.patient = self.patient if same else Patient(condition)
        self.seen["same" if same else "new"] += 1
        return same

    def changed(self):
        """Tells whether the change went ahead. A new patient with no condition has no sheet."""
        condition = self.patient.condition
        if not self.patient.may_be_another or self.answer_the_question(condition) or condition:
            return True
        self.open_a_sheet()
        return False

    def search(self, words, match, condition, score=False):
        patient = self.patient
        self.app.find(words, match)
        if not patient.begun or patient.condition not in ("", condition):
            self.patient = Patient(condition)
            if patient.begun and self.rng.random() < 0.3:
                self.app.page.locator(".undo").get_by_role("button", name="Undo").click()
                self.patient, self.seen["undone"] = patient, True
                return False
        elif (
            patient.may_be_another
            or not patient.condition
            or (score and patient.scored and patient.results)
        ):
            self.answer_the_question(condition)
        if not self.patient.condition and any(self.patient.thresholds):
            self.thresholds[condition] = self.patient.thresholds
        self.patient.condition = condition
        return True

    def open_a_sheet(self):
        condition = self.rng.choice([PE, PE, PE, IRON])
        self.search(condition, "Its scores", condition)

    def twins(self, name):
        measures = self.tests[name].measures
        return [
            x
            for x in self.patient.results
            if x == name or (measures and self.tests[x].measures == measures)
        ]

    def keep(self, name, result):
        for twin in self.twins(name):
            del self.patient.results[twin]
        self.patient.results[name] = result

    def record_by_search(self):
        name, test = self.rng.choice([*LIBRARY.items()])
        result = self.rng.choice([*test.ratios])
        words = f"{test.found_by} {VALUES.get(result, '')}"
        if self.search(words, f"{name} {test.condition}", test.condition):
            if self.patient.prior and result in ("positive", "negative"):
                others = {
                    x: y for x, y in self.patient.results.items() if x not in self.twins(name)
                }
                assert self.app.answer(result) == approx(self.probability(others | {name: result}))
            self.app.record(result)
            self.keep(name, result)

    def tap_a_row(self):
        name = self.rng.choice([x for x in self.tests if self.twins(x) in ([], [x])])
        result = self.rng.choice([*self.tests[name].ratios])
        self.app.view.get_by_role("button", name=f"{name}: {result}", exact=True).click()
        if self.patient.may_be_another and name in self.patient.added:
            self.app.press("Same patient")
            self.patient.may_be_another = False
        if self.changed() and self.patient.results.pop(name, None) != result:
            self.patient.results[name] = result

    def set_the_prior(self):
        name, prior = None, round(self.rng.uniform(0.1, 90), 1) + 0.03
        offered = [
            x for x in PRIORS.get(self.patient.condition, {}).items() if x[1] != self.patient.prior
        ]
        if offered and self.rng.random() < 0.6:
            name, prior = self.rng.choice(offered)
            self.app.view.locator(".offers").get_by_role("button", name=name).click()
        else:
            self.app.fill({PRIOR: f"{prior:.2f}"})
        if self.changed():
            self.patient.prior, self.patient.from_average = prior, name == "over 65"
            self.patient.scored = False

    def use_the_score(self):
        if self.search("wells pe", "three levels", PE, score=True):
            for item in WELLS:
                ticked = self.rng.random() < 0.35
                self.app.view.get_by_role("checkbox", name=item).set_checked(ticked)
                (self.patient.ticks.add if ticked else self.patient.ticks.discard)(item)
            total = sum(WELLS[item] for item in self.patient.ticks)
            self.app.press("Use this score")
            self.patient.prior = 6 if total < 2 else 23 if total <= 6 else 49
            self.patient.from_average, self.patient.scored = False, True

    def set_a_threshold(self):
        place = self.rng.randrange(2)
        text = self.rng.choice([["2", "12", "5"], ["45", "80", ""]][place])
        if text == self.limits[place]:
            return
        self.app.fill({("Stop below", "Treat above")[place]: text})
        if self.changed():
            limits = (text, self.limits[1]) if place == 0 else (self.limits[0], text)
            if self.patient.condition:
                self.thresholds[self.patient.condition] = limits
            else:
                self.patient.thresholds = limits

    def record_from_the_calculator(self):
        cells, prior = [self.rng.randint(3, 200) for _ in range(4)], self.rng.randint(1, 90)
        result, ratio = self.rng.choice([*of_counts(*cells).items()])
        self.app.own_numbers()
        self.app.counts(*cells, prior=prior)
        assert self.app.answer(result) == approx(1 / (1 + (100 - prior) / (prior * ratio)))
        self.app.press(f"Record {result}")
        if self.patient.begun:
            self.answer_the_question("")
        else:
            self.patient = Patient()
        name = "Own test (TP {}, FP {}, FN {}, TN {})".format(*cells)
        self.patient.added[name], self.patient.results[name] = Known(of_counts(*cells)), result
        self.patient.prior = self.patient.prior or prior

    def edit_the_saved_test(self):
        self.saved = [self.rng.randint(3, 200) for _ in range(4)]
        self.app.go("Tests")
        self.app.press(f"Edit {SAVED}")
        self.app.fill(dict(zip(CELLS, self.saved, strict=True)))
        self.app.view.get_by_role("button", name="Save", exact=True).click()
        self.app.go("Patient")

    def copy_for_the_chart(self):
        if self.patient.prior:
            assert self.app.copied("Copy for the chart") == self.app.chart()
            self.patient.may_be_another = True

    def new_patient(self):
        self.app.press("New patient")
        self.patient = Patient()
        self.open_a_sheet()

    def check(self):
        patient = self.patient
        screen = self.app.page.wait_for_function(SCREEN).json_value()
        assert screen["condition"] == (patient.condition or "This patient")
        assert float(screen["prior"] or 0) == approx(patient.prior or 0)
        assert tuple(screen["thresholds"]) == self.limits
        assert set(screen["pressed"]) == {f"{x}: {y}" for x, y in patient.results.items()}
        if not patient.prior:
            assert screen["now"] == {"text": "–"}
            assert not any(screen[x] for x in ("leads", "marked", "path", "chart", "handout"))
            return
        p = self.probability(patient.results)
        assert float(screen["now"]["value"]) == approx(p, rel=1e-9) and shows(
            screen["now"]["text"], p
        )
        assert screen["now"]["text"] in screen["chart"].split("\n")[0]
        steps = [*patient.results.items()]
        for n, figure in zip(range(len(steps) + 1), screen["path"], strict=True):
            assert shows(figure, self.probability(dict(steps[:n])))
        for label, figure in screen["leads"]:
            name, result = label.rsplit(": ", 1)
            if name in self.tests and result in self.tests[name].ratios:
                assert shows(figure, self.probability(patient.results | {name: result})), label
        ill, well = (
            0 if "fewer" in text else int(re.sub(r"\D", "", text)) for text in screen["handout"][:2]
        )
        assert ill == approx((ill + well) * p, abs=1)
        self.check_the_zone(p, screen)

    def check_the_zone(self, p, screen):
        zone, prior = screen["now"].get("zone"), self.patient.prior / 100
        stop, treat = (float(text) / 100 if text else None for text in self.limits)
        found = [(self.tests[x], self.tests[x].ratios[y]) for x, y in self.patient.results.items()]
        fit = [
            (test, ratio) for test, ratio in found if ratio < 1 and prior <= test.rules_out_up_to
        ]
        side = "stop" if stop and p < stop else "treat" if treat and p >= treat else "between"
        assert zone == side or (zone is None and (side != "between" or not (stop or treat)))
        assert bool(screen["verdict"]) or not (stop or treat)
        assert not screen["marked"] or zone not in ("stop", "treat")
        if zone == "stop":
            assert fit or (prior < stop and not self.patient.from_average)
            for test, ratio in found:
                later = [x for x, y in fit if y <= 0.2 and (x.kind or 0) >= (test.kind or 0)]
                assert ratio < 1 or (later and not (test.rules_in and ratio >= 5))
        if zone == "treat":
            assert prior >= treat or any(test.rules_in and ratio > 1 for test, ratio in found)
        if zone is None and side != "between":
            assert "settles nothing" in screen["verdict"] and "threshold." not in screen["chart"]
        self.seen[zone if stop or treat else "unset"] += 1


def test_the_screens_agree_with_one_calculation_after_every_step(visit):
    rng = random.Random(19)
    walk = Walk(visit(**PHONE), rng)
    weights = {
        walk.tap_a_row: 9,
        walk.set_the_prior: 5,
        walk.set_a_threshold: 3,
        walk.record_by_search: 3,
        walk.use_the_score: 1,
        walk.open_a_sheet: 1,
        walk.record_from_the_calculator: 1,
        walk.edit_the_saved_test: 0.5,
        walk.copy_for_the_chart: 2,
        walk.new_patient: 0.5,
    }
    for action in rng.choices([*weights], [*weights.values()], k=160):
        action()
        walk.check()
    assert walk.seen.keys() >= {None, "stop", "between", "treat", "same", "new", "undone"}
