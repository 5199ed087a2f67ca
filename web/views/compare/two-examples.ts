import type { EnteredTest, TwoTests } from "../../documents/compare";
import { t } from "../../language/text";

export interface TwoExample {
  label: string;
  source: string;
  input: Pick<TwoTests, "same" | "overlap" | "first" | "second">;
}

function test(name: string, ...counts: number[]): EnteredTest {
  const [a = "", b = "", c = "", d = ""] = counts.map(String);
  return { name, a, b, c, d, saved: "" };
}

export const twoExamples = (): TwoExample[] => [
  {
    label: t("Example: different patients"),
    source: "Chen 2015",
    input: {
      same: "no",
      overlap: "",
      first: test("immunoCyt", 85, 51, 16, 182),
      second: test(t("Cytology"), 41, 12, 13, 24),
    },
  },
  {
    label: t("Example: same patients"),
    source: "Recker 1998",
    input: {
      same: "yes",
      overlap: "no",
      first: test(t("Total PSA"), 61, 93, 8, 126),
      second: test(t("Free/total PSA 0.20"), 61, 74, 8, 145),
    },
  },
];
