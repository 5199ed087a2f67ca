// Worked examples. The figures are those of the paper that we implement; see docs/paper.md.
import { typed } from "../language/numbers";
import { t } from "../language/text";
import { type Definition, definitionOf, type PartialDefinition } from "../saved/definition";
import type { Entry } from "../saved/entry";

export interface Example {
  /** In the page's language, but for its source, which is a citation in English. */
  test(): Definition;
  /** In percent. */
  prior: number;
}

export const PAPER =
  "“From blue November to broader diagnosis” (Harvard Dataverse, doi:10.7910/DVN/5QTMBW)";

const example = (prior: number, partial: () => PartialDefinition): Example => ({
  prior,
  test: () => definitionOf(partial()),
});

const rates = (sensitivity: number, specificity: number): Entry => ({
  mode: "rates",
  sensitivity: typed(sensitivity),
  specificity: typed(specificity),
});
const via = (study: string) => `${study}, as quoted in ${PAPER}`;

const hiv = (name: string): PartialDefinition => ({
  name,
  condition: "HIV infection",
  source: via("França 2018"),
  entry: rates(99.7, 98.5),
});

const hypothetical = (name: string, entry: Entry): PartialDefinition => ({
  name,
  population: t("A hypothetical test"),
  source: PAPER,
  entry,
});

/** What a first visit shows. Its prior is the study's own share with cancer, 69 of 288. */
export const OPENING = example(24, () => ({
  name: t("Total PSA"),
  condition: t("Prostate cancer"),
  source: "Recker 1998",
  entry: { mode: "counts", a: "61", b: "93", c: "8", d: "126" },
}));

export const TEACHING_EXAMPLES: Example[] = [
  example(10, () => ({
    name: t("Ames test"),
    condition: t("A chemical causes cancer"),
    population: t("175 carcinogens and 108 other chemicals"),
    source: "Cooper 1979",
    entry: { mode: "counts", a: "157", b: "14", c: "18", d: "94" },
  })),
  example(0.24, () => hiv(t("HIV ELISA, general population"))),
  example(23.1, () => hiv(t("HIV ELISA, injecting drug users"))),
  example(50, () => hypothetical(t("A sensitive test"), rates(98, 80))),
  example(50, () => hypothetical(t("A specific test"), rates(80, 98))),
];
