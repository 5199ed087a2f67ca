import { type SavedTest, tests } from "../../saved/library";
import { Select } from "../../widgets/form";

/** The saved tests that have counts, which a comparison needs. */
export function SavedCounts({
  label,
  chosen,
  onChoose,
}: {
  label: string;
  chosen?: (test: SavedTest) => boolean;
  onChoose(test: SavedTest): void;
}) {
  const counted = tests.value.filter(({ entry }) => entry.mode === "counts");
  if (!counted.length) return null;
  return (
    <div class="screen-only grow">
      <Select
        label={label}
        value={(chosen && counted.find(chosen)?.id) ?? ""}
        options={[["", "Choose…"], ...counted.map(({ id, name }) => [id, name] as const)]}
        onChange={(id) => {
          const test = counted.find((each) => each.id === id);
          if (test) onChoose(test);
        }}
      />
    </div>
  );
}
