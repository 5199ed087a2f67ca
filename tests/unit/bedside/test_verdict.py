"""The verdict: the cases that a clinician would sign, and what must hold for every patient."""

import itertools
import random
import shlex

import pytest
from pytest import approx

from support import cli, cli_json
from youden.bedside.patient import Patient, Prior, Thresholds
from youden.bedside.test import clash
from youden.bedside.verdict import verdict
from youden.library.condition import load_condition
from youden.library.files import condition_ids
from youden.library.posttest import bare_ratio
from youden.wording.bedside.chart import chart_lines
from youden.wording.bedside.verdict import notice

LOW, MODERATE, HIGH = (f"--score wells-pe={points}" for points in (1.5, 3, 7))


def command(line):
    """ "ID+" and "ID-" stand for a positive and a negative result."""
    signs = {"+": "positive", "-": "negative"}
    parts = (
        ["--result", f"{x[:-1]}={signs[x[-1]]}"] if x[-1] in signs else [x]
        for x in shlex.split(line)
    )
    return ["posttest", *itertools.chain(*parts)]


def report(line):
    return " ".join(cli(*command(line)).out.split())


@pytest.mark.parametrize(
    ("line", "zone"),
    [
        (f"{LOW} pe-perc+ pe-d-dimer- --stop-below 2%", "stop"),
        (f"{LOW} --score perc=0 --stop-below 2%", "stop"),
        (f"{LOW} pe-d-dimer+ pe-ctpa- --stop-below 2%", "stop"),
        (f"{LOW} pe-d-dimer+ pe-ctpa+ --treat-above 80%", "treat"),
        (f"{MODERATE} pe-d-dimer- --stop-below 2%", "between"),
        ("--score geneva-revised=5 pe-perc+ pe-d-dimer- --stop-below 5%", "stop"),
        ("--score wells-dvt=1 dvt-d-dimer- dvt-ultrasound-proximal- --stop-below 2%", "stop"),
        ("--score wells-dvt=3 dvt-d-dimer- dvt-ultrasound-proximal- --stop-below 2%", "stop"),
        ("--prior 9% --result 'mi-troponin-t-0-1-hour=Rule-out zone' --stop-below 1%", "stop"),
        ("--prior 10% gca-ultrasound-halo- --stop-below 5%", "stop"),
        ("--prior 0.6% screening-mammography- --stop-below 0.2%", "stop"),
        ("--prior 15% cad-exercise-ecg+ cad-ct-angiography- --stop-below 5%", "stop"),
        ("--prior 40% cad-exercise-ecg+ cad-ct-angiography- --stop-below 6%", "stop"),
        ("--score centor=2 strep-antigen-adults- --stop-below 5%", "stop"),
        ("--score mcisaac=1+1+0+0+0 strep-antigen-adults- --stop-below 5%", "stop"),
        ("--score heart=1+0+1+1+0 --stop-below 2%", "stop"),
        ("--prior 1% --result 'appendicitis-alvarado-adults=5' --stop-below 2%", "stop"),
        ("--prior 0.3% trisomy-21-combined+ trisomy-21-cfdna- --stop-below 1%", "stop"),
        ("--prior 20% --result torsion-twist=6 --treat-above 50%", "treat"),
        ("--prior 30% --lr 3 --lr 0.1 --stop-below 20%", "stop"),
        ("--prior 1% trisomy-21-cfdna+ --treat-above 90% --action refer", "treat"),
        ("--prior 49% pe-d-dimer+ --treat-above 60% --action image", "treat"),
    ],
)
def test_a_standard_pathway_gets_its_zone(line, zone):
    found = cli_json(*command(line))
    assert (found["zone"], found["overruled_by"], found["withheld"]) == (zone, None, None)


@pytest.mark.parametrize(
    ("line", "reason", "tests"),
    [
        ("--prior 0.3% aortic-add-rs-above-0+ --stop-below 1%", "unanswered", 1),
        ("--prior 0.5% sah-ottawa-rule+ --stop-below 1%", "unanswered", 1),
        ("--prior 1.2% pe-perc+ --stop-below 2%", "unanswered", 1),
        ("--prior 10% malaria-rdt-hrp2- --stop-below 1%", "role", 1),
        ("--prior 1% trisomy-21-cfdna+ --treat-above 90%", "role", 1),
        ("--prior 1% hiv-rapid-blood+ --treat-above 90%", "role", 1),
        ("--prior 49% pe-d-dimer+ --lr 1.01 --treat-above 60%", "role", 1),
        (f"{LOW} pe-d-dimer+ pe-perc- --stop-below 5%", "unanswered", 1),
        (f"{LOW} pe-compression-ultrasound+ pe-ctpa- --stop-below 5%", "confirmed", 1),
        (f"{HIGH} pe-perc- pe-d-dimer- --stop-below 2%", "too likely", 2),
        (f"{MODERATE} --lr 2 pe-d-dimer- --stop-below 5%", "too likely", 2),
        ("--prior 10% --score alvarado-adults=5 --stop-below 5%", "level", 1),
        ("--prior 3% --result pneumonia-crp-20=30 --stop-below 5%", "unanswered", 1),
        (
            "--setting 'strep-pharyngitis=Children, any score' strep-antigen-adults- "
            "--stop-below 10%",
            "group",
            1,
        ),
        ("--score mcisaac=1+0+0+0+1 strep-antigen-adults- --stop-below 5%", "group", 1),
        ("--score heart=0+0+1+1+1 --stop-below 2%", "alarm", 1),
        ("--prior 10% --score phq-9=0+0+0+0+0+0+0+0+1 --stop-below 5%", "alarm", 1),
        ("--setting 'aortic-dissection=Any compatible symptom' --stop-below 1%", "average", 0),
        ("--setting 'gout=GP thinks it is gout' --lr 1.05 --treat-above 60%", "average", 0),
        ("--score wells-pe=0+0+1.5+0+0+0+0 --score perc=0 --stop-below 2%", "contradicted", 1),
        ("--prior 0.3% trisomy-21-nuchal+ trisomy-21-cfdna- --stop-below 1%", "unanswered", 1),
        ("--prior 50% --lr 0 --stop-below 1%", "empty cell", 0),
    ],
)
def test_a_number_alone_settles_nothing(line, reason, tests):
    found = cli_json(*command(line))
    assert (found["zone"], len(found["overruled_by"] or ())) == (None, tests)
    assert reason in found["withheld"]
    assert "but that settles nothing here" in report(line)


def test_a_likely_embolism_names_the_scan_and_a_fit_negative_urges_none():
    likely = report(f"{HIGH} pe-perc- pe-d-dimer- --stop-below 2%")
    assert "Not ruled out" in likely and "such a patient: CT pulmonary angiography" in likely
    close = report(f"{MODERATE} pe-d-dimer- --stop-below 2%")
    assert close.index("meant for ruling out") < close.index("too close to call")
    assert "Other tests for this condition: CT" in close and "Could settle" not in close


def test_a_scan_is_not_talked_down_by_negatives_that_were_unfit():
    said = report(f"{HIGH} pe-perc- pe-d-dimer- pe-ctpa+ --stop-below 2% --treat-above 80%")
    assert "opposite directions" in said and "named here, it would be 98%" in said  # 49:51 × 47.


def test_an_unfit_negative_makes_no_close_call():
    said = report(f"{HIGH} pe-d-dimer- --stop-below 5% --treat-above 80%")
    assert "above 30%" in said and "it would be 49%" in said and "too close" not in said


def test_no_lower_figure_is_offered_by_leaving_out_a_warning_sign():
    said = report("--prior 15% gca-jaw-claudication+ gca-ultrasound-halo- --stop-below 10%")
    assert "18%" in said and "4.4%" not in said


def test_a_bedside_rule_is_not_suggested_after_a_test():
    assert "ottawa" not in report("--prior 6% sah-lumbar-puncture- --stop-below 1%").lower()


def test_a_total_alone_cannot_show_that_there_is_no_alarm():
    assert "only with no alarm in these items: ECG; Troponin" in report(
        "--score heart=3 --stop-below 2%"
    )
    assert "only with no alarm" not in report("--score heart=0 --stop-below 2%")


def test_the_chart_line_is_short():
    condition = load_condition("pulmonary-embolism")
    negative = condition.tests["pe-d-dimer"].findings()[1]
    patient = Patient(condition.priors[0], (negative,), Thresholds(0.02))
    assert chart_lines(patient, verdict(patient), condition.name).split("\n")[0] == (
        "Pulmonary embolism: Wells low (6%), D-dimer negative (LR 0.073): "
        "0.46% (range 0.26% to 0.72%), below the 2% threshold."
    )


def patients(id, most):
    """Each prior with each set of up to three results that can be had together; or a sample."""
    condition = load_condition(id)
    findings = [x for test in condition.tests.values() for x in test.findings()]
    sets = [
        chosen
        for size in range(4)
        for chosen in itertools.combinations(findings, size)
        if not any(clash(x.test, y.test) for x, y in itertools.combinations(chosen, 2))
    ]
    priors = [*condition.priors, Prior(0.005), Prior(0.3), Prior(0.8)]
    every = [(prior, chosen) for prior in priors for chosen in sets]
    every = [pair for pair in every if not any(pair[0].uses_up(x.test) for x in pair[1])]
    return [Patient(*pair) for pair in random.Random(id).sample(every, min(most, len(every)))]


def odds(p):
    return p / (1 - p)


def meant(patient, roles, direction):
    """The results that the library's own file allows to decide, read without the verdict's help."""
    negatives = [x.test for x in patient.findings if x.ratio < 1]
    paired = any(x.paired_with in y.measures for x, y in itertools.permutations(negatives, 2))
    return [
        x
        for x in patient.findings
        if x.test.role in roles
        and x.ratio**direction == max(y.ratio**direction for y in x.test.findings()) > 1
        and (not x.test.group or patient.prior.group in ("", x.test.group))
        and (direction > 0 or patient.prior.value <= x.test.rules_out_up_to or paired)
    ]


@pytest.mark.parametrize("id", condition_ids())
def test_what_holds_for_every_patient(id, request):
    """The thresholds sit just beside the number, where a zone is easiest to get by mistake.

    `--exhaustive` takes every patient, in place of a seeded sample of each condition's.
    """
    for plain in patients(id, 10**9 if request.config.getoption("exhaustive") else 80):
        found = verdict(plain)
        if found.probability is None:
            continue
        figure, findings, prior = found.probability.figure, plain.findings, plain.prior
        assert 0 < figure < 1 and found.zone is None
        assert found.estimate.low is None or found.estimate.low <= figure <= found.estimate.high
        low = plain._replace(thresholds=Thresholds(stop=figure + (1 - figure) * figure / 100))
        high = plain._replace(thresholds=Thresholds(treat=figure * 0.99))
        stop, treat = verdict(low), verdict(high)
        negatives = meant(plain, ("rule-out", "both"), -1)
        positives = meant(plain, ("rule-in", "both"), 1)
        raising = [x for x in findings if x.ratio > 1]
        if stop.zone == "stop":
            assert negatives or (prior.value < low.thresholds.stop and not prior.is_average)
            assert not any(x.ratio >= 5 for x in positives)
            assert not raising or any(
                x.ratio <= 0.2 and x.test.kind != "bedside" for x in negatives
            )
        if treat.zone == "treat":
            assert positives or (prior.value >= high.thresholds.treat and not prior.is_average)
        referred = verdict(high._replace(thresholds=high.thresholds._replace(action="refer")))
        assert referred.zone == "treat" or found.probability.bound == "upper"
        for patient, judged, side in ((low, stop, "stop"), (high, treat, "treat")):
            assert judged.number_zone == side and judged.zone in (side, None)
            said = notice(patient, judged)
            assert judged.zone or (said.tone == "caution" and "your" not in said.headline)
            turned = verdict(patient._replace(findings=findings[::-1]))
            assert (turned.zone, turned.estimate) == (judged.zone, judged.estimate)
            check_slight_ratios(patient, judged)
        for n, finding in enumerate(findings):
            without = verdict(plain._replace(findings=findings[:n] + findings[n + 1 :])).probability
            step = odds(figure) / odds(without.figure)
            assert min(1, finding.ratio) * (1 - 1e-9) <= step <= max(1, finding.ratio) * (1 + 1e-9)


def check_slight_ratios(patient, before):
    """One lifts a withheld zone only by carrying the permitted figure across the threshold."""
    for ratio in (0.9, 0.99, 1.01, 1.1):
        after = verdict(patient.after(bare_ratio(ratio)))
        if before.zone is None and after.zone == before.number_zone:
            (threshold,) = patient.thresholds.limits
            assert odds(threshold) / odds(before.without_left_out.figure) == approx(
                1, abs=0.1 + 1e-9
            )
            assert {x.reason for x in before.objections} <= {"role", "level", "group", "too likely"}
