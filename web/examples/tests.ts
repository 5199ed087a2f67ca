// Worked examples. The figures are those of the paper that we implement; see docs/paper.md.
import type { Definition, Entry } from "../saved/definition";

export interface Example extends Definition {
  prior: string;
}

export const PAPER =
  "“From blue November to broader diagnosis” (materials at doi 10.7910/DVN/5QTMBW)";

const rates = (sensitivity: string, specificity: string): Entry => ({
  mode: "rates",
  sensitivity,
  specificity,
  n1: "",
  n0: "",
});
const via = (study: string) => `${study}, as quoted in ${PAPER}`;
const none = { condition: "", population: "", cutoff: "" };

const psa = (cutoff: string, sensitivity: string, specificity: string): Example => ({
  ...none,
  name: `PSA at ${cutoff} ng/mL`,
  condition: "Prostate cancer",
  cutoff: `${cutoff} ng/mL`,
  source: via("Thompson and Ankerst 2007"),
  entry: rates(sensitivity, specificity),
  prior: "50",
});

const hiv = (population: string, prior: string): Example => ({
  ...none,
  name: `HIV ELISA, ${population}`,
  condition: "HIV infection",
  source: via("França 2018"),
  entry: rates("99.7", "98.5"),
  prior,
});

const hypothetical = (name: string, entry: Entry): Example => ({
  ...none,
  name,
  source: `Hypothetical, from ${PAPER}`,
  entry,
  prior: "50",
});

export const AMES: Example = {
  name: "Ames test",
  condition: "A chemical causes cancer",
  population: "175 carcinogens and 108 other chemicals",
  cutoff: "",
  source: "Cooper 1979",
  entry: { mode: "counts", a: "157", b: "14", c: "18", d: "94" },
  prior: "10",
};

export const EXAMPLES: Example[] = [
  AMES,
  hiv("general population", "0.24"),
  hiv("injecting drug users", "23.1"),
  psa("1.1", "83.4", "38.9"),
  psa("4.1", "20.5", "93.8"),
  psa("10.1", "0.9", "99.7"),
  hypothetical("A sensitive test", rates("98", "80")),
  hypothetical("A specific test", rates("80", "98")),
];
