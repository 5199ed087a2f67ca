"""`youden pool`."""

import shlex
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as with_fields

from youden.bridge.open_files import OpenFiles
from youden.cli.reading import add_list_options, choices_of, naming_options, source_of
from youden.cli.shared import Commands, add_question, columns, prose
from youden.errors import InputError
from youden.pooling.summaries import per_1000
from youden.questions.lists import ListRequest
from youden.questions.pool import further, results
from youden.questions.pool.further import PoolBias, PoolInfluence, PoolSplit
from youden.questions.pool.results import PoolSummary
from youden.questions.pool.review import analyse_review, prevalences
from youden.questions.pool.selection import (
    PoolRequest,
    RowChoice,
    RowsUndecided,
    Selection,
    StudyKey,
    only,
    selection,
    two_labels,
)
from youden.reading.lists.listing import row_called
from youden.steps import finish
from youden.wording.reading import record_lines
from youden.wording.review import comparison, people
from youden.wording.review.cautions import rows_set_aside
from youden.wording.review.comparison import ComparedRow
from youden.wording.review.forest import RatePair
from youden.wording.review.pooled import METHOD
from youden.wording.review.result import Review


class _Replies(NamedTuple):
    review: Review
    notes: list[str]
    summary: PoolSummary
    bias: PoolBias
    prevalences: list[float]
    split: PoolSplit | None
    influence: PoolInfluence | None


def register(commands: Commands) -> None:
    summary = "Pool several studies of one test, or compare two."
    parser = add_question(commands, "pool", summary, _ask, _report, _numbers)
    add_list_options(parser)
    add = parser.add_argument
    add("--compare", metavar="COLUMN", help="compare the two tests that this column names")
    for option, shown, read, text in (
        ("--only", "COLUMN=LABEL", _labelled, "use only the rows with this label"),
        ("--separate", "COLUMN", str, "a study's rows that differ here are different patients"),
        ("--without", "NAME", str, "leave out"),
        ("--prevalence", "P", str, "show what happens to 1,000 people; up to three"),
    ):
        add(
            option,
            action="append",
            default=[],
            type=read,
            metavar=shown,
            help=f"{text}; repeatable",
        )
    add("--by", default="", metavar="COLUMN", help="also pool and compare groups")
    add("--leave-one-out", action="store_true", help="pool without each study")
    add("--report", metavar="FILE", help="write a report, as HTML")
    add("--seed", default="", metavar="N", help="of the draws (default 1)")


def _labelled(text: str) -> tuple[str, str]:
    column, sign, label = text.partition("=")
    if not sign:
        raise ArgumentTypeError("write COLUMN=LABEL")
    return column, label


def _ask(arguments: Namespace) -> _Replies:
    open_files = OpenFiles()
    with naming_options():
        request = _request(arguments, open_files)
        typed = prevalences(request)
        try:
            review, chosen = finish(analyse_review(request, open_files))
        except RowsUndecided as undecided:
            raise InputError(_with_options(undecided)) from None
    replies = _Replies(
        review,
        rows_set_aside(chosen.whole.listing),
        finish(results.summary(request, open_files)),
        finish(further.signs_of_bias(request, open_files)),
        typed,
        finish(further.split(request, open_files)) if request.by else None,
        finish(further.influence(request, open_files)) if arguments.leave_one_out else None,
    )
    if arguments.report:
        from youden.questions.pool import report

        finish(report.write(request, open_files)).save(arguments.report)
    return replies


def _request(arguments: Namespace, open_files: OpenFiles) -> PoolRequest:
    """Turn the options into the page's choices, but refuse one that does not fit."""
    listed = ListRequest(source_of(arguments), choices_of(arguments))
    request = PoolRequest(
        listed,
        prevalences=tuple(arguments.prevalence),
        level=arguments.level,
        seed=arguments.seed,
        notation="proportion",
    )

    def chosen(rows: Iterable[RowChoice]) -> Selection:
        return finish(selection(with_fields(request, rows=tuple(rows)), open_files))

    whole = chosen([]).whole
    listing, labels = whole.listing, dict[str, list[str]]()
    if whole.faults:
        return request
    for column, label in [*((name, None) for name in arguments.separate), *arguments.only]:
        labels.setdefault(listing.column(column), []).extend([] if label is None else [label])
    rows: dict[str, RowChoice] = {}
    for column, wanted in labels.items():
        rows[column] = only(chosen(rows.values()).offered, column, wanted)
    if arguments.compare is not None:
        choice = two_labels(listing, chosen(rows.values()).offered, arguments.compare)
        rows[choice.column] = choice
    offered, names = chosen(rows.values()).offered, {x.row: x.name for x in whole.tests}
    left_out = []
    for name in arguments.without:
        found = [x for x in offered if name in (x.name, x.study)] or [
            *filter(None, [row_called(offered, name)])
        ]
        if not found:
            raise InputError(f"--without: no study is called {name!r}.")
        left_out += [StudyKey(names[x.row], x.counts) for x in found]
    grouped = (
        listing.subheadings if listing.subheadings not in rows and not arguments.compare else ""
    )
    by = arguments.by or grouped
    return with_fields(request, left_out=tuple(left_out), rows=tuple(rows.values()), by=by)


def _with_options(undecided: RowsUndecided) -> str:
    """Give the question, with the options that answer it."""
    question = undecided.question
    column = shlex.quote(question.column)
    several = sum(option.choice.compare for option in question.options) > 1

    def spelled(choice: RowChoice) -> str:
        each = [f"--only {shlex.quote(f'{choice.column}={label}')}" for label in choice.labels]
        if choice.compare:
            return " ".join([f"--compare {column}", *each * several])
        return " ".join(each) or f"--separate {column}"

    lines = columns(["", spelled(option.choice), option.label] for option in question.options)
    return f"{question.text}\n{lines}"


def _numbers(replies: _Replies) -> dict[str, object]:
    review, _, summary, bias, typed, split, influence = replies
    tests = []
    for test, funnel in zip(review.tests, bias.funnels, strict=True):
        each = [per_1000(test.pooled.average, prevalence) for prevalence in typed]
        tests.append(
            {"names": [study.name for study in test.studies], "deeks_p": funnel.p}
            | ({"per_1000": each[0], "per_1000_each": each} if each else {})
        )
    found: dict[str, object]
    if summary.one:
        pooled = summary.one.pooled
        if split:
            pooled = replace(pooled, groups=split.groups, group_differences=split.differences)
        found = {**pooled.to_dict(), **tests[0]}
    else:
        found = {
            "comparison": review.result,
            "tests": tests,
            "level": review.level,
            "deeks_p": None,
        }
    return {
        **found,
        **({"leave_one_out": influence.without} if influence else {}),
        "cautions": summary.cautions,
        "reading": summary.reading,
    }


def _report(replies: _Replies) -> Iterator[str]:
    review, notes, summary, bias, typed, split, influence = replies
    one, two, three = summary.one, summary.two, summary.measures[:3]
    yield prose(summary.size, f"The limits are {summary.level} credible intervals.")
    if one:
        both = summary.tests[0].summaries
        cells = zip(summary.measures, *(map(str, each.words) for each in both), strict=True)
        yield columns([["", *(each.name for each in both)], *cells])
        yield prose(one.heterogeneity)
    if two:
        yield prose(two.verdict)
        yield from (_table(table.caption, three, table.rows) for table in two.tables)
        yield prose(two.note)
        yield from (prose(x) for x in two.heterogeneity)
    yield prose(*summary.cautions)
    if one:
        yield columns([row.label, row.value, f"({row.interval})"] for row in one.model)
    for test in summary.tests:
        yield _table(test.label or "Study", summary.measures[:2], test.studies)
    if typed:
        caption, headings, counts, _ = people.thousand(review, typed).table
        padded = (row + [""] * (len(headings) - len(row)) for row in counts)
        yield f"{caption}\n{columns([headings, *padded])}"
    if split:
        yield prose(split.notice, *split.notes)
        yield _table("Group", three, split.rows)
        heading = ["Difference", "Sensitivity, points", "Specificity, points", "J"]
        gaps = [[gap.name, *map(str, gap.words)] for gap in split.gaps]
        yield columns([heading, *gaps]) if gaps else ""
    if influence:
        yield prose(influence.summary)
        yield _table("", three, influence.rows)
    if quality := bias.quality:
        yield prose(quality.sentence, quality.table.note)
        rows = ([f"{x.heading}: {x.name}", *map(str, x.counts)] for x in quality.domains)
        yield columns([["QUADAS-2", *quality.judgements], *rows])
    yield prose(*(plot.sentence for plot in bias.funnels if plot.points))
    yield (
        prose(one.threshold, METHOD()) if one else prose(METHOD(), comparison.method(review.level))
    )
    yield "\n".join(map(prose, [*record_lines(summary.reading), *notes]))


def _table(title: str, measures: list[str], rows: Sequence[RatePair | ComparedRow]) -> str:
    cells = ([row.name, *map(str, row.words[: len(measures)])] for row in rows)
    return columns([[title, *measures], *cells]) if rows else ""
