// The saved tests that have counts, which comparing and pooling need.
import { computed } from "@preact/signals";
import type { SavedCounts } from "../generated/questions";
import { t } from "../language/text";
import { tests } from "../saved/tests";
import { Select } from "./form";

export interface CountedTest extends SavedCounts {
  counts: Required<SavedCounts["counts"]>;
  id: string;
}

export const countedTests = computed((): CountedTest[] =>
  tests.value.flatMap(({ id, name, entry }) => {
    if (entry.mode !== "counts") return [];
    const { a = "", b = "", c = "", d = "" } = entry;
    return [{ id, name, counts: { a, b, c, d } }];
  }),
);

/** As it is now, or nothing if it has been deleted or no longer has counts. */
export const countedTest = (id: string) => countedTests.value.find((test) => test.id === id);

interface Props {
  label: string;
  chosen?: string;
  except?: string[];
  onChoose(test: CountedTest): void;
}

export function SavedTestChoice({ label, chosen = "", except = [], onChoose }: Props) {
  const offered = countedTests.value.filter(({ id }) => !except.includes(id));
  if (!offered.length) return null;
  return (
    <div class="screen-only grow">
      <Select
        label={label}
        options={[["", t("Choose…")], ...offered.map(({ id, name }) => [id, name] as const)]}
        value={countedTest(chosen) ? chosen : ""}
        onChange={(id) => {
          const test = countedTest(id);
          if (test) onChoose(test);
        }}
      />
    </div>
  );
}
