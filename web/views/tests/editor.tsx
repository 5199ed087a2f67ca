// Adding a test, or changing a saved one.
import { lookUp } from "../../documents/bedside";
import { followRenamedLevels } from "../../documents/patient-edits";
import { aboutToSave, cancelEditing, finishEditing, testsView } from "../../documents/tests";
import { t } from "../../language/text";
import { go } from "../../route";
import { current, useAnswer } from "../../runtime/answer";
import { entryOf } from "../../saved/entry";
import { save } from "../../saved/tests";
import { Card } from "../../widgets/layout";
import { AboutForm } from "../../widgets/test-about";
import { TestEntry } from "../../widgets/test-entry";

export function Editor({ onClose }: { onClose(message: () => string): void }) {
  const { before, about, form, back } = testsView.value;
  const answer = useAnswer("bedside.description.describe", { test: { typed: entryOf(form) } });
  const portable = current(answer)?.test?.portable;

  function close(message: () => string): void {
    onClose(message);
    go(back);
  }

  function keep(): void {
    if (!portable) return;
    const { id, name } = save({ ...aboutToSave(about), entry: portable }, before ?? undefined);
    if (before) followRenamedLevels(id, before.entry, entryOf(portable));
    finishEditing();
    close(() =>
      before && id !== before.id
        ? t("Another tab changed this test meanwhile, so both versions are kept.")
        : t("Saved “{name}”.", { name }),
    );
    if (back !== "tests" && id !== before?.id) lookUp({ kind: "saved", id });
  }

  return (
    <Card title={before ? t("Edit the test") : t("Add a test")}>
      <AboutForm
        fields={testsView.fieldsOf("about")}
        id={before?.id}
        valid={Boolean(portable)}
        onCancel={() => {
          cancelEditing();
          close(() => "");
        }}
        onSave={keep}
      >
        <div class="stack narrow">
          <TestEntry
            form={form}
            onEdit={(patch, message) => {
              const edited = { form: { ...testsView.value.form, ...patch } };
              if (message) testsView.replace(edited, message);
              else testsView.set(edited);
            }}
            description={answer}
          />
        </div>
      </AboutForm>
    </Card>
  );
}
