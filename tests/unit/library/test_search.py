"""Search: the table of cases, and one order in Python and in the page's own code."""

import json
import random

import pytest

import youden
from bundler import search_index, tools
from support import ROOT, cli, cli_json, reference
from youden.library.matching import index, search

CASES = reference("search")["cases"]
PROGRAM = """
import { readFileSync, writeFileSync } from "node:fs";
import { ENTRIES, KEYS } from "./web/generated/library";
import { Matcher } from "./web/library/matching";
const entry = (row) => Object.fromEntries(KEYS.map((key, n) => [key, row[n]]));
const matcher = new Matcher(JSON.parse(ENTRIES).map(entry));
const brief = ({ entry, exact }) => [`${entry.kind}:${entry.id}`, exact];
const found = JSON.parse(readFileSync(process.argv[2], "utf8"))
  .map((text) => matcher.search(text))
  .map((x) => [x.matches.map(brief), x.approximate, x.missing, x.value]);
writeFileSync(process.argv[2], JSON.stringify(found));
"""
BUNDLE = """require("esbuild").buildSync({ bundle: true, platform: "node", outfile: process.argv[2],
  stdin: { contents: process.argv[1], resolveDir: "." } })"""


def brief(text):
    matches, *rest = search(text)
    return [[[f"{x.entry['kind']}:{x.entry['id']}", x.exact] for x in matches], *rest]


def ids(words):
    return [test.id for test in youden.find(words).tests]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_the_first_match_and_what_is_said_of_it(case):
    text, first, *said = case
    matches, approximate, missing, value = brief(text)
    expected = {"exact": True, "approximate": False, "missing": "", "value": ""} | dict(*said)
    assert matches[:1] == ([[first, expected["exact"]]] if first else [])
    assert (approximate, missing, value) == tuple(expected.values())[1:]


def test_the_page_gives_every_match_in_the_same_order(tmp_path):
    """On the table's cases, and on names that are cut short, mistyped, joined and given values."""
    rng, names = random.Random(18), [name for entry in index() for name in entry["names"]]
    texts = [case[0] for case in CASES]
    for name in rng.sample(names, 60):
        cut = rng.randrange(len(name))
        texts += [name, name[: cut + 1], name[:cut] + name[cut + 1 :], f"{name} {cut} mg/L"]
        texts.append(f"{name} {rng.choice(names)}")
    search_index.write()
    program, file = tmp_path / "search.cjs", tmp_path / "texts.json"
    file.write_text(json.dumps(texts), "utf-8")
    tools.node("--eval", BUNDLE, PROGRAM, program)
    tools.node(program, file)
    for text, found in zip(texts, json.loads(file.read_text("utf-8")), strict=True):
        assert found == brief(text), text


def test_every_test_is_found_by_its_id_and_by_its_name_with_its_condition():
    for test in youden.find().tests:
        assert ids(test.id)[0] == test.id
        assert test.id in ids(f"{test.name} {test.condition_name}"[:200])[:3]


def test_a_whole_word_leads_the_start_of_one():
    assert "pneumonia-dullness" in ids("percu")  # Dullness to percussion.
    assert "pneumonia-dullness" not in ids("perc") + ids("PE")


def test_the_common_conditions_exist():
    words = json.loads((ROOT / "py/youden/library/search_words.json").read_text("utf-8"))
    assert set(words["common"]) <= {entry["condition"] for entry in index()}


def test_a_condition_lists_its_own_tests():
    found = youden.find("pulmonary embolism")
    assert {x.condition for x in found.tests[:5] + found.scores[:4]} == {"pulmonary-embolism"}
    assert found.conditions[0].priors["Wells low"] == youden.Estimate(0.06, 0.04, 0.08)


def test_the_command_gives_what_the_function_does():
    found = cli_json("find", "dimer")
    assert found == youden.find("dimer").to_dict()
    assert (found["tests"][0]["kind"], found["tests"][0]["role"]) == ("laboratory", "rule-out")
    wells = cli_json("find", "wells", "pe")["scores"][0]
    assert (wells["id"], wells["items"][2]["points"], wells["bands"][0]["to"]) == (
        "wells-pe",
        1.5,
        1.5,
    )
    assert cli_json("find", "feritin")["tests"][0]["approximate"] is True
    assert cli_json("find", "zzyzx")["tests"] == []
    assert youden.find("CTPA").to_frame()["id"].tolist() == ["pe-ctpa"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("ferritin", ["PMID 2178409", "no clinician", "laboratory, rule-in"]),
        ("feritin", ["a guess"]),
        ("wells-pe", ["Haemoptysis [1]", "Wells low"]),
        ("ferritin pneumothorax", ["has Pneumothorax", "no test for it called “ferritin”"]),
        ("zzyzx", ["no such test", "your own numbers"]),
    ],
)
def test_the_report_says_how_sure_it_is(words, expected):
    report = " ".join(cli("find", *words.split()).out.split())
    assert [text for text in expected if text not in report] == []
