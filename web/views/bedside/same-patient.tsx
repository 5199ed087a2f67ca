// Asks "Same patient?", and holds all else until it is answered.
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { patient, samePatientPrompt } from "../../documents/patient";
import { t, translated } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { Button } from "../../widgets/layout";
import { patientRequest } from "./patient/request";

function Dialog({ same, another, twoPriors }: NonNullable<typeof samePatientPrompt.value>) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const now = current(useAnswer("bedside.patient.answer", patientRequest()))?.current;
  const steps = now?.path.map(({ label, figure }, n) => (n ? label : `${label} ${figure}`));
  useLayoutEffect(() => {
    dialog.current?.showModal();
    // A key that was meant for a field must not press a button.
    dialog.current?.focus();
  }, []);
  // Closing it first gives the focus back to where it was.
  const answer = (then: () => void) => () => {
    dialog.current?.close();
    then();
  };
  const dismiss = () => {
    samePatientPrompt.value = null;
  };
  return (
    <dialog ref={dialog} class="card" tabIndex={-1} aria-labelledby={id} onCancel={dismiss}>
      <div class="stack">
        <h2 id={id}>{t("Same patient?")}</h2>
        <p>
          <strong>{translated(patient.value.condition)}</strong> {steps?.join("; ")}
        </p>
        {twoPriors && (
          <p>
            {t(
              "For the same patient, the result counts from their probability, not from the Calculator's prior.",
            )}
          </p>
        )}
        <div class="pair">
          <Button onClick={answer(same)}>{t("Same patient")}</Button>
          <Button onClick={answer(another)}>{t("New patient")}</Button>
        </div>
        <Button quiet onClick={answer(dismiss)}>
          {t("Cancel")}
        </Button>
      </div>
    </dialog>
  );
}

export const SamePatient = () => samePatientPrompt.value && <Dialog {...samePatientPrompt.value} />;
