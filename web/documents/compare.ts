// Two tests, Many tests and Plan a study.
import type { TypedCounts, TypedCross } from "../generated/questions";
import { ViewDocument } from "./document";

/** A test as typed or, with the id of a `saved` one, that test as it is now. */
export type EnteredTest = Required<TypedCounts> & { name: string; saved: string };

export interface TwoTests {
  /** Did the same patients take both tests, and is the overlap known? "yes", "no" or unanswered. */
  same: string;
  overlap: string;
  first: EnteredTest;
  second: EnteredTest;
  diseased: Required<TypedCross>;
  healthy: Required<TypedCross>;
  logOdds: boolean;
}

export const NO_TEST: EnteredTest = { name: "", a: "", b: "", c: "", d: "", saved: "" };
const NO_CROSS = { both: "", first: "", second: "", neither: "" };

export const twoTests = new ViewDocument<TwoTests>(
  {
    same: "",
    overlap: "",
    first: NO_TEST,
    second: NO_TEST,
    diseased: NO_CROSS,
    healthy: NO_CROSS,
    logOdds: false,
  },
  ["compare"],
);

export interface ManyTests {
  sorting: { column: number; descending: boolean } | null;
  page: number;
  published: boolean;
  logOdds: boolean;
}

/** How the ranking of the shared list is shown. */
export const manyTests = new ViewDocument<ManyTests>(
  {
    sorting: null,
    page: 0,
    published: false,
    logOdds: false,
  },
  ["compare/many"],
);

export const plan = new ViewDocument(
  {
    goal: "margin",
    patients: "independent",
    first: { sensitivity: "80", specificity: "90" },
    second: { sensitivity: "90", specificity: "92" },
    prevalence: "10",
    margin: "7",
    power: "80",
  },
  ["compare/plan"],
);
