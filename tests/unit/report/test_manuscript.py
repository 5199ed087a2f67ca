"""A study's manuscript, read back by an XML parser. Expected values are from pandas and pROC."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import youden
from study_sheet import saved, sheet
from support import ROOT, ask, cli, reference, speaks
from youden.language import in_language
from youden.report.study import write_manuscript

OPTIONS = [
    *("--status", "status", "--diseased", "D", "--marker", "crp", "--by", "sex"),
    *("--test", "rapid", "--positive", "pos", "--negative", "neg"),
]
RAPID = {"tests": "rapid", "positive": "pos", "negative": "neg"}


def words(element):
    return " ".join(" ".join(element.itertext()).split())


class Manuscript:
    def __init__(self, html):
        self.html = html
        self.body = ElementTree.fromstring(html[html.index("<main") : html.index("</body>")])
        self.text = words(self.body)
        self.prose = " ".join(map(words, self.body.findall("p")))

    def exhibit(self, caption):
        found = self.body.findall("figure")
        return next(x for x in found if caption in words(x.find("figcaption")))

    def rows(self, caption):
        return [list(map(words, row)) for row in self.exhibit(caption).iter("tr")][1:]

    def labels(self, caption):
        return [x.text for x in self.exhibit(caption).findall(".//{*}text")]


def manuscript(table, markers=(), **options):
    found = youden.study(table, "status", "D", markers, **{"bootstrap": 50, **options})
    return Manuscript(write_manuscript(found).html)


def written(folder, table, *options, command="accuracy"):
    run = cli(command, saved(table, folder / "study.csv"), *options, "--report", folder / "r.html")
    assert run.status == 0, run.err
    return Manuscript((folder / "r.html").read_text("utf-8"))


def numbers(text):
    return [float(x.replace("−", "-")) for x in re.findall(r"−?\d+(?:\.\d+)?", text)]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return written(tmp_path_factory.mktemp("report"), sheet(), *OPTIONS, "--validate", "site=west")


def test_the_page_and_the_command_write_the_same_report(whole, tmp_path):
    columns = {"status": "status", "diseased": ["D"], "markers": ["crp"]}
    study = {
        "source": {"file": str(saved(sheet(), tmp_path / "lent"))},
        "choices": {},
        "columns": columns | {"labelled": ["rapid", "sex", "site"]},
        "tests": [{"name": "rapid", "positive": ["pos"], "negative": ["neg"]}],
        "by": "sex",
        "validate": "site",
        "held_out": ["west"],
    }
    assert ask("study.report.write", study=study, title="study.csv")["html"] == whole.html


def test_the_flow_accounts_for_every_patient_and_tells_another_diagnosis_from_none(tmp_path):
    table = sheet()
    table.loc[:10, "status"] = "Other"
    options = *OPTIONS[:4], "--healthy", "H", *OPTIONS[8:]
    known = table[table.status.isin(["D", "H"])]
    counts, lacking = pd.crosstab(known.rapid, known.status), known.status[known.rapid.isna()]
    results = {"Positive": "pos", "Negative": "neg", "Indeterminate": "equivocal"}
    assert written(tmp_path, table, *options).labels("Flow") == [
        *("Patients in the data", "n = 400", "Excluded"),
        f"No final diagnosis: {table.status.isna().sum()}",
        "Another diagnosis: 11",
        "Patients with a final diagnosis",
        f"{len(known)} ({(known.status == 'D').sum()} with the disease)",
        *("rapid", f"No result: {len(lacking)} ({(lacking == 'D').sum()} with the disease)"),
        *(
            f"{x}: {sum(counts.loc[y])} ({counts.D[y]} with the disease)"
            for x, y in results.items()
        ),
    ]


def test_each_roc_curve_says_how_many_patients_it_has():
    table = sheet().dropna(subset="status")
    found = manuscript(table, ["crp", "wbc"], cutoffs={"crp": 10, "wbc": 9}, units={"crp": "mg/L"})
    legend = [f"crp ≥ 10 mg/L (n = {table.crp.count()})", f"wbc ≥ 9 (n = {len(table)})"]
    assert found.labels(". ROC curves")[-2:] == legend
    assert "different patients" in words(found.exhibit(". ROC curves"))


def test_the_roc_curve_passes_through_its_points():
    table = pd.DataFrame({"status": [*"DDDDDHHHHH"], "x": [2, 2, 2, 2, 1, 2, 1, 1, 1, 1]})
    lines = manuscript(table, "x").exhibit(". ROC curves").findall(".//{*}polyline")
    curve = next(x for x in lines if x.get("stroke") == "#0072b2")
    points = np.reshape(numbers(curve.get("points")), (-1, 2))
    shares = (points - points[-1]) / (points[0] - points[-1])
    assert shares == approx(np.array([[1, 1], [0.2, 0.8], [0, 0]]), abs=0.001)


def test_delongs_usual_interval_stands_beside_ours():
    table = pd.read_csv(ROOT / "web" / "examples" / "wdbc.csv")
    expected = reference("wdbc")["markers"]["mean radius"]
    found = youden.study(table, "diagnosis", "malignant", "mean radius", bootstrap=0)
    row = Manuscript(write_manuscript(found).html).rows("Areas under")[0]
    assert numbers(row[2])[0] == approx(expected["auc"], abs=0.0005)
    assert numbers(row[3]) == approx(expected["delong"], abs=0.0005)


def test_each_set_of_patients_has_its_own_counts_and_predictive_values():
    table = sheet().dropna(subset=["status", "crp"])
    found = manuscript(table, "crp", cutoffs={"crp": 12}, held_out={"site": "west"})
    rows = zip(found.rows("Results against"), (False, True), strict=True)
    for row, held_out in rows:
        part = table[(table.site == "west") == held_out]
        (c, d), (a, b) = pd.crosstab(part.crp >= 12, part.status).to_numpy()
        assert row[1:6] == ["Held out" if held_out else "Derivation", *map(str, (a, b, c, d))]
        assert numbers(row[6])[0] == approx(100 * a / (a + c), abs=0.05)
    ratios = found.rows("Likelihood ratios")[-1]
    assert [numbers(x)[0] for x in ratios[-2:]] == approx(
        [100 * a / (a + b), 100 * d / (c + d)], abs=0.05
    )


def test_a_cut_off_that_chance_could_give_has_no_figures():
    table = sheet().assign(noise=np.random.default_rng(1).normal(size=400))
    found = manuscript(table, ["crp", "noise"], by="sex")
    assert "could account for the best cut-off (noise ≥" in found.prose
    assert found.text.count("noise ≥") == 1
    assert found.rows("Accuracy in subgroups")[-1][-3:] == ["–"] * 3


def test_a_skewed_marker_is_drawn_on_a_log_axis_with_its_quartiles_in_place():
    table = sheet().dropna(subset=["status", "crp"])
    assert "log scale" not in manuscript(table, "wbc").labels("Values by")
    figure = manuscript(table, "crp").exhibit("Values by")
    ticks = {x.text: float(x.get("x")) for x in figure.findall(".//{*}text")}
    box = numbers(figure.find(".//{*}polygon").get("points"))
    drawn = [10 * 2 ** ((x - ticks["10"]) / (ticks["20"] - ticks["10"])) for x in box[0:4:2]]
    assert "log scale" in ticks
    assert drawn == approx(table.crp[table.status == "D"].quantile([0.25, 0.75]).tolist(), rel=0.03)


def test_the_methods_are_those_of_this_analysis(whole, tmp_path):
    plain = written(tmp_path, sheet(), *OPTIONS[:6], "--seed", "4", "--level", "90%", command="roc")
    for said in ("were held out", "Indeterminate results", "Subgroups by “sex”", "95%"):
        assert said in whole.text and said not in plain.text
    for said in ("2,000 resamples (seed 4)", "90% confidence", "Apparent"):
        assert said in plain.text and said not in whole.text
    assert "Binormal" not in whole.text + plain.text


def test_the_prose_names_the_better_of_each_pair_whatever_their_order():
    table = sheet(2000).assign(noise=np.random.default_rng(1).normal(size=2000))
    for order in (1, -1):
        tests = RAPID | {"tests": ["rapid", "pcr"][::order]}  # Made with a J of 0.6 and of 0.9.
        found = manuscript(table, ["crp", "noise", "wbc"][::order], bootstrap=0, **tests)
        assert "higher for wbc than for noise" in found.prose
        assert re.search("higher for crp than for (noise and wbc|wbc and noise)", found.prose)
        assert "higher for pcr than for rapid" in manuscript(table, **tests).prose


def test_held_out_patients_are_described_apart_and_a_marker_that_fails_in_them_is_named():
    table = sheet().dropna(subset="status").assign(age=lambda x: np.arange(len(x)) % 70)
    west = table.site == "west"
    table.loc[west, "wbc"] = np.random.default_rng(2).normal(8, 2, west.sum())
    found = manuscript(table, ["crp", "wbc"], held_out={"site": "west"}, describe="age")
    medians = [numbers(cell)[0] for cell in found.rows("Characteristics")[0][-2:]]
    assert medians == [table.age[~west].median(), table.age[west].median()]
    assert f"{(~west).sum()} formed the derivation set and {west.sum()} were" in found.prose
    assert "did not confirm this for wbc, whose" in found.prose


def test_a_model_whose_risk_has_a_cut_off_is_written_out_and_drawn_once():
    found = manuscript(sheet(), "crp", adjust="wbc", risks="crp", net_benefit=0.2)
    assert "× log₂(crp)" in words(found.exhibit("odds ratios"))
    assert not [x for x in found.labels("Decision curves") if "Model with" in x]


def random_study(seed):
    rng = np.random.default_rng(seed)
    size = rng.choice([12, 60, 300])
    table = sheet(size, seed).assign(noise=rng.normal(size=size), age=rng.integers(20, 90, size))
    table.loc[:3, ["status", "site", "crp"]] = [[x, "north", 5.0 + n] for n, x in enumerate("DDHH")]
    maybe = [
        RAPID | {"tests": ["rapid", "pcr"][: rng.integers(1, 3)]},
        {"by": rng.choice(["sex", "site"])},
        {"held_out": {"site": "west"}} if "west" in set(table.site) else {},
        {"describe": ["age", "sex"]},
        {"adjust": ["age", "sex"], "risks": "crp"} if size > 60 else {},
        {"net_benefit": [0.1, 0.3]},
        {"zone_targets": (0.8, 0.8)},
        {"cutoffs": {"crp": 10}, "direction": {"crp": "lower"}},
        {"criterion": "rule-out", "target": 0.8},
        {"prevalence": 0.02},
        {"bootstrap": 0},
    ]
    options = {key: x for each in maybe if rng.random() < 0.5 for key, x in each.items()}
    markers = ["crp", "noise", "wbc"][: rng.integers(1, 4)]
    return youden.study(table, "status", "D", markers, **{"bootstrap": 20, **options})


@pytest.mark.parametrize("seed", range(25))
def test_any_study_reads_as_a_paper(seed):
    found = Manuscript(write_manuscript(random_study(seed)).html)
    labels = [words(x)[:-1] for x in found.body.findall("figure/figcaption/b")]
    assert list(dict.fromkeys(re.findall(r"(?:Table|Figure) \d+", found.prose))) == list(
        dict.fromkeys(labels)
    )
    cited = [int(n) for x in re.findall(r"\[([\d,]+)\]", found.text) for n in x.split(",")]
    assert list(dict.fromkeys(cited)) == list(range(1, len(found.body.findall("ol/li")) + 1))
    assert not re.findall(r"\b(?:[Yy]our?|Do not|nan|None|inf)\b|[{}]", found.text)
    said = [x for x in re.split(r"(?<=\.) ", found.prose) if numbers(x)]
    assert len(said) == len(set(said))
    for picture in found.body.findall(".//{*}svg"):
        for text in picture.findall("{*}text"):
            assert 0 <= float(text.get("x")) <= 640
            assert 0 <= float(text.get("y")) <= float(picture.get("height"))


@pytest.mark.parametrize("tag", ["pt-BR", "es"])
def test_it_is_all_in_the_language_in_use(tag):
    with in_language(speaks(tag)):
        each = [Manuscript(write_manuscript(random_study(seed)).html) for seed in range(6)]
    for found in each:
        found.body.remove(found.body.find("ol"))  # References keep their own language.
        assert f'lang="{tag}"' in found.html
        assert not re.findall(
            r"\b(?:the|was|were|and|with|of|to)\b|\b0\.\d+\b(?!\.)",
            words(found.body).replace(youden.__version__, ""),
        )


def test_it_is_self_contained(whole):
    assert {"script", "link", "img", "a"}.isdisjoint(x.tag for x in whole.body.iter())
    assert not re.search(r"https?:|url\(", whole.html.replace("http://www.w3.org/2000/svg", ""))


def test_it_holds_no_patients_row(whole, tmp_path):
    table = sheet()
    ends = table.crp[table.status.notna()].agg(["min", "max"])
    inner = table.crp[table.crp.between(*ends, "neither")]
    assert "P0" not in whole.html and not [x for x in inner if f"{x:.8f}"[:-2] in whole.html]
    by_patient = written(tmp_path, table[:40], *OPTIONS, "--by", "id")
    assert "P0" not in by_patient.html and "could identify a patient" in by_patient.text


def test_users_text_stays_text(tmp_path):
    odd = '<b id="x">&amp;{0}</b><script>'
    table = sheet().replace({"sex": {"F": odd}, "status": {"D": odd}}).rename(columns={"crp": odd})
    found = written(tmp_path, table, *(odd if x in ("D", "crp") else x for x in OPTIONS))
    assert not [x for x in found.body.iter() if "script" in x.tag or "id" in x.attrib]
    assert f"The AUC of {odd} was" in found.text and f"M minus {odd}" in found.text


def test_it_replaces_an_earlier_report_and_no_other_file(tmp_path):
    first, second = (written(tmp_path, sheet(seed=seed), *OPTIONS).html for seed in (1, 2))
    assert first != second
    table = tmp_path / "study.csv"
    before = table.read_bytes()
    for target, cause in (
        (table, "not a report"),
        (tmp_path / "no" / "r.html", "could not be written"),
    ):
        run = cli("accuracy", table, *OPTIONS, "--report", target)
        assert run.status == 2 and cause in run.err
    assert table.read_bytes() == before
