"""Each catalogue has every message of the sources and no other, with the same parameters."""

import ast
import re

import pytest

from bundler import catalogues
from bundler.catalogues import forms, key
from support import ROOT, speaks
from youden.language import in_language, tn

SOURCE = {key(message): message for message in catalogues.template() if message.id}
CATALOGUES = catalogues.catalogues()
STALE = "Run `python -m bundler.catalogues`, and translate what it adds."


def parameters(text):
    return set(re.findall(r"\{([^{}]*)\}", text))


def test_the_languages():
    assert set(CATALOGUES) >= {"pt-BR", "es"}


@pytest.mark.parametrize("tag", CATALOGUES)
def test_no_message_is_missing_or_unused(tag):
    translated = catalogues.compiled(CATALOGUES[tag])["messages"]
    assert sorted(SOURCE.keys() ^ translated.keys()) == [], STALE
    assert not CATALOGUES[tag].obsolete


@pytest.mark.parametrize("tag", CATALOGUES)
def test_parameters_and_plural_forms_match(tag):
    catalogue, mismatched = CATALOGUES[tag], []
    for message in filter(lambda message: message.id, catalogue):
        english, theirs = forms(SOURCE[key(message)].id), forms(message.string)
        wanted = set().union(*map(parameters, english))
        optional = {"n"} if message.pluralizable else set()  # "one" may be written as a word.
        if (
            len(theirs) != (catalogue.num_plurals if len(english) > 1 else 1)
            or parameters(theirs[-1]) != parameters(english[-1])
            or any(parameters(text) | optional != wanted | optional for text in theirs)
            or any(text.count("{") != text.count("}") for text in theirs)
        ):
            mismatched.append(english[0])
    assert mismatched == []


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("pt-BR", ["0 estudos", "1 estudo", "2 estudos", "1.001 estudos"]),
        ("es", ["0 estudios", "1 estudio", "2 estudios", "1.001 estudios"]),
    ],
)
def test_plurals(tag, expected):
    with in_language(speaks(tag)):
        one, many = "{n} study of each marker.", "{n} studies of each marker."
        assert [" ".join(tn(one, many, n).split()[:2]) for n in (0, 1, 2, 1001)] == expected


def test_each_call_in_the_package_is_a_literal_with_its_own_parameters():
    faults, calls = [], 0
    for path in (ROOT / "py" / "youden").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = getattr(getattr(node, "func", None), "id", "")
            if name not in ("t", "tn", "tc", "later") or path.name == "language.py":
                continue
            calls += 1
            texts = node.args[: 2 if name in ("tn", "tc") else 1]
            given = {keyword.arg for keyword in node.keywords} | ({"n"} if name == "tn" else set())
            if not all(isinstance(text, ast.Constant) for text in texts) or (
                None not in given
                and not set().union(*(parameters(x.value) for x in texts)) <= given
            ):
                faults.append(f"{path.name}:{node.lineno}")
            else:
                assert "\x04".join(text.value for text in texts[: 1 + (name == "tc")]) in SOURCE
    assert calls > 100 and faults == []


def test_each_call_in_the_page_is_extracted():
    """Babel reads TypeScript as JavaScript, so this counts the calls another way."""
    for path in (ROOT / "web").rglob("*.ts*"):
        if path.parent.name == "language":
            continue
        text, place = path.read_text("utf-8"), path.relative_to(ROOT).as_posix()
        assert not re.search(r"""(?<![\w.])t[nc]?\(\s*[^\s"']""", text), place
        for literal in re.findall(r"""(?<![\w.])tn?\(\s*("[^"]*"|'[^']*')""", text):
            assert ast.literal_eval(literal) in SOURCE, place
