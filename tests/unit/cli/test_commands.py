"""The public contract of the command line."""

import subprocess
import sys

import pytest
from pytest import approx
from statsmodels.stats.multitest import multipletests

import youden
from support import EXAMPLES, ROOT, cli, cli_json, reference

LIST = EXAMPLES / "biomarkers.csv"
WDBC = ["roc", EXAMPLES / "wdbc.csv", "--status", "diagnosis", "--diseased", "malignant"]


@pytest.mark.parametrize("row", reference("paper")["post_test"]["rows"])
def test_the_papers_post_test_probabilities(row):
    se, sp, prior, *printed = row
    result = cli_json(
        "posttest", "--sensitivity", f"{se}%", "--specificity", f"{sp}%", "--prior", f"{prior}%"
    )
    for key, figure in zip(("after_positive", "after_negative"), printed, strict=True):
        assert round(100 * result[key]["value"], len(str(figure).partition(".")[2])) == figure
        assert result[key]["low"] is result[key]["high"] is None


def test_coopers_ames_test():
    cells = reference("paper")["cooper_1979"]["table"]
    assert round(cli_json("table", *cells)["sample_ppv"]["value"], 2) == 0.92
    after = [
        cli_json("table", *cells, "--prior", prior)["after_positive"]["value"]
        for prior in ("10%", "0.01")
    ]
    assert after == approx([0.435, 0.065], abs=5e-4)


def test_table_json_is_strict_and_matches_the_library():
    result, library = (
        cli_json("table", 8, 0, 2, 10, "--prior", "1%"),
        youden.evaluate(8, 0, 2, 10, 0.01),
    )
    assert result["lr_positive"] == {"value": "inf", "low": approx(2.78, abs=5e-3), "high": "inf"}
    for key in (
        "sensitivity",
        "specificity",
        "j",
        "lr_negative",
        "after_positive",
        "after_negative",
    ):
        assert result[key] == vars(getattr(library, key))
    assert (result["p"], result["beats_chance"]) == (library.p, True)
    assert cli_json("table", 0, 0, 2, 10)["odds_ratio"] == {
        "value": None,
        "low": None,
        "high": None,
    }
    assert "after_positive" not in cli_json("table", 8, 0, 2, 10)


def test_an_impossible_result_is_null():
    result = cli_json("posttest", "--sensitivity", "90%", "--specificity", "100%", "--prior", "0")
    assert (result["after_positive"]["value"], result["after_negative"]["value"]) == (None, 0)


def test_level_and_method_leave_the_verdict_on_chance_alone():
    default, other = (
        cli_json("table", 8, 5, 0, 2),
        cli_json("table", 8, 5, 0, 2, "--method", "chen2015", "--level", "90%"),
    )
    assert (
        other["j"]["low"] == approx(0.0049, abs=5e-5) and other["p"] < 0.05
    )  # As the paper has it.
    assert other["beats_chance"] is default["beats_chance"] is False


def test_compare_in_each_design():
    case = reference("comparisons")["paired_unknown_overlap"][0]
    bounded = cli_json("compare", "61,93,8,126", "61,74,8,145", "--paired")
    assert bounded["p_range"] == approx([case["most_overlap"]["p"], case["least_overlap"]["p"]])
    assert (bounded["p"], bounded["verdict"]) == (bounded["p_range"][1], "depends_on_overlap")
    known = cli_json("compare", "--diseased", "61,0,0,8", "--healthy", "74,19,0,126")
    assert (known["p"], known["verdict"]) == (approx(case["most_overlap"]["p"]), "better")
    apart = cli_json("compare", "85,51,16,182", "41,12,13,24", "--method", "chen2015")
    assert (apart["p"], apart["verdict"]) == (approx(0.01382, abs=5e-6), "no_difference_shown")


def test_rank_adjusts_over_all_rows_and_pairs_a_cohort():
    rows = cli_json("rank", LIST, "--reference", "pca3 (van neste 2016)")["rows"]
    assert len(rows) == 32 and rows[0]["name"] == "tPSA (Recker 1998)"
    adjusted = multipletests([row["p"] for row in rows], method="holm")[1]
    assert [row["p_adjusted"] for row in rows] == approx(adjusted.tolist())
    for row in rows:
        paired = "Van Neste" in row["name"]
        alone = youden.compare((448, 309, 44, 77), row["table"].values(), paired)
        assert (row["p"], row["difference"], row["indirect"]) == (
            alone.p,
            vars(alone.difference),
            not paired,
        )
        assert (row["verdict"] in ("better", "worse")) == (row["p_adjusted"] < 0.05)
    assert "depends_on_overlap" in {row["verdict"] for row in rows}


@pytest.mark.parametrize(
    "content",
    [
        "Prostate tests\n\nD;C;B;A;NAME\n126;8;93;61;ref\n1.126;8;93;61;new\n",
        "Test\tTP\tFP\tFN\tTN\nref\t61\t93\t8\t126\nnew\t61\t93\t8\t1,126\nTotal\t122\t186\t16\t1252",
        "ref, 61, 93, 8, 126\nnew, 61, 93, 8, 1126",
        "name,a,b,c,d,cohort\nref,61,93,8,126,NA\nnew,61.0,93,8,1126,NA",
    ],
)
def test_rank_reads_lists_as_people_write_them(tmp_path, content):
    (tmp_path / "list").write_text(content)
    (row,) = cli_json("rank", tmp_path / "list", "--reference", "ref")["rows"]
    assert row["table"] == {"a": 61, "b": 93, "c": 8, "d": 1126}


def test_rank_names_every_bad_row(tmp_path):
    rows = [
        "name,a,b,c,d,cohort",
        "ref,9,2,1,8,S",
        "half,9.5,2,1,8",
        "fine,9,2,1,8",
        "none,0,2,0,8",
        "other,9,2,2,8,s",
        "fine,1,1,1,1",
        "x, y,9,2,1,8,S",
        "padded,9.000,2.000,1.000,8.000",
    ]
    (tmp_path / "list").write_text("\n".join(rows))
    run = cli("rank", tmp_path / "list", "--reference", "ref")
    causes = [
        "Row 3 (half): True positives must be a whole",
        "Row 5 (none): There are no patients with",
        "Row 6 (other): These cannot be the same",
        "Row 7 (fine): Row 4 has the same name",
        "Row 8 (x): It has 7 cells",
        "Row 9 (padded): Counts such as “9.000” could be thousands",
    ]
    assert run.status == 2 and [cause for cause in causes if cause not in run.err] == []


def test_roc_matches_the_library_and_adjusts_across_markers():
    names = ["mean texture", "mean fractal dimension"]
    result = cli_json(
        *WDBC,
        "--marker",
        names[0],
        "--marker",
        names[1],
        "--direction",
        "higher",
        "--direction",
        "lower",
        "--cutoff",
        "20",
    )
    first, second = result["markers"]
    assert second["auc"]["value"] == approx(1 - 0.484534379789652)
    assert (first["p_adjusted"], second["p_adjusted"]) == approx(
        (2 * first["p"], second["p"]), abs=0
    )
    assert first["validation"]["resamples"] == 2000 and first["validation"]["seed"] == 1950
    assert first["own_cutoffs"] == [
        {"cutoff": 20, "a": 142, "b": 83, "c": 70, "d": 274}
    ]  # By pandas.


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            ["table", 17, 0, 3, 48, "--prior", "1%"],
            ["at least 10%", "Beats chance", "Sample's PPV"],
        ),
        (["table", 85, 51, 16, 182, "--method", "youden1950"], ["Score (default)", "Youden 1950"]),
        (
            ["compare", "61,93,8,126", "23,21,5,87"],
            ["does not show that the tests are equal", "indirect"],
        ),
        (
            ["compare", "61,93,8,126", "61,74,8,145", "--paired"],
            ["p from 0.011 to 0.30", "0.708 to 1.000"],
        ),
        (
            ["rank", LIST, "--reference", "tPSA (Recker 1998)"],
            ["Holm p", "Better", "32 comparisons"],
        ),
        (
            [*WDBC, "--marker", "mean radius"],
            ["569 rows used", "≥ 15.05", "Out of bag", "seed 1950"],
        ),
        (
            [*WDBC, "--marker", "mean radius", "--criterion", "rule-out", "--target", "99%"],
            ["too small"],
        ),
        (
            [*WDBC, "--marker", "mean fractal dimension", "--criterion", "cost"],
            ["set the direction to lower", "sample's own prevalence"],
        ),
    ],
)
def test_reports_read_well(arguments, expected):
    report = " ".join(cli(*arguments).out.split())
    assert [text for text in expected if text not in report] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["table", 1, 2, 3], "required: D"),
        (["table", 12.5, 1, 1, 1], "whole number"),
        (["table", 1, -3, 1, 1], "cannot be negative"),
        (["table", 0, 1, 0, 1], "no patients with the disease"),
        (["table", 1, 1, 1, 1, "--prior", "24"], "write 24%"),
        (["table", 1, 1, 1, 1, "--level", "1"], "confidence level"),
        (["compare", "1,2,3,4"], "two tables"),
        (["compare", "1,234,5,6,7", "1,2,3,4"], "four counts"),
        (["compare", "1,2,3,4", "1,2,x,4"], "second test"),
        (["compare", "1,2,3,4", "1,2,3,5", "--paired"], "cannot be the same patients"),
        (
            ["compare", "--diseased", "1,2,3,4", "--healthy", "1,2,3,4", "--method", "chen2015"],
            "paired",
        ),
        (["rank", "nowhere.csv", "--reference", "x"], "Cannot read nowhere.csv"),
        (["rank", LIST, "--reference", "PHI"], "“PHI”"),
        ([*WDBC[:-1], "sick", "--marker", "mean radius"], "“malignant” (212), “benign” (357)"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, cause):
    run = cli(*arguments)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_the_real_process_has_no_traceback():
    run = subprocess.run(
        [sys.executable, "-m", "youden", "table", "x", "1", "1", "1"],
        cwd=ROOT / "py",
        capture_output=True,
    )
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_a_table_can_come_from_a_pipe():
    command = [
        sys.executable,
        "-m",
        "youden",
        "roc",
        "/dev/stdin",
        *WDBC[2:],
        "--marker",
        "mean radius",
    ]
    assert b"569 rows used" in subprocess.check_output(
        command, cwd=ROOT / "py", input=WDBC[1].read_bytes()
    )
