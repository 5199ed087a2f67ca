// Saving and sharing the Calculator's test.
import { markSaved } from "../../../documents/bedside";
import { calculator, testInView } from "../../../documents/calculator";
import { definition } from "../../../documents/own-test";
import { aboutToEdit, aboutToSave, editTest } from "../../../documents/tests";
import { t } from "../../../language/text";
import { current } from "../../../runtime/answer";
import type { About } from "../../../saved/definition";
import { save, savedTest } from "../../../saved/tests";
import { Button } from "../../../widgets/layout";
import { AboutForm, CopyLink } from "../../../widgets/test-about";
import type { Drawn } from "../curves";

type Described = Pick<Drawn, "description">;

export function SaveForm({ description, naming }: Described & { naming: About }) {
  const entry = current(description)?.test?.portable;
  const cancel = () =>
    naming.name.trim()
      ? calculator.replace({ naming: null }, () => t("The test was not saved."))
      : calculator.set({ naming: null });
  const set = (patch: object) => calculator.set({ naming: { ...naming, ...patch } });
  return (
    <div class="screen-only">
      <AboutForm
        fields={{ values: naming, set }}
        valid={Boolean(entry)}
        onCancel={cancel}
        onSave={() => entry && markSaved(save({ ...aboutToSave(naming), entry }))}
      />
    </div>
  );
}

export function Keep({ description }: Described) {
  const { naming } = calculator.value;
  const own = testInView();
  const [test, saved] = [definition(own), own.kind === "saved" && savedTest(own.id)];
  const entry = description.value?.test?.portable;
  if (!test || naming) return null;
  const usable = { actsOn: description, disabled: !entry };
  return (
    <div class="row screen-only">
      {saved ? (
        <Button onClick={() => editTest(saved)}>{t("Edit")}</Button>
      ) : (
        <Button {...usable} onClick={() => calculator.set({ naming: aboutToEdit(test) })}>
          {t("Save test")}
        </Button>
      )}
      <CopyLink test={{ ...test, entry: entry ?? {} }} {...usable} />
    </div>
  );
}
