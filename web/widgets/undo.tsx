import { useEffect, useState } from "preact/hooks";
import { replacement } from "../documents/document";
import { t } from "../language/text";
import { route } from "../route";
import { Button } from "./layout";

/** Offers to take back whatever last replaced a user's input, in the view where that input is. */
export function UndoBar() {
  const last = replacement.value?.routes.includes(route.value) ? replacement.value : null;
  const dismiss = () => {
    replacement.value = null;
  };
  // It follows the screen only until the user carries on, and then waits at the top of the view.
  const [passed, setPassed] = useState<object | null>(null);
  useEffect(() => {
    if (!last) return;
    const pass = ({ target }: Event) => (target as Element).closest(".undo") || setPassed(last);
    const listening = new AbortController();
    for (const type of ["click", "input"])
      addEventListener(type, pass, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [last]);
  return (
    <div class={`undo screen-only ${last && last !== passed ? "following" : ""}`} role="status">
      {last && (
        <div>
          <span>{last.undone ? t("Undone.") : last.message()}</span>
          <Button onClick={last.swap}>{last.undone ? t("Redo") : t("Undo")}</Button>
          <Button quiet aria-label={t("Dismiss")} onClick={dismiss}>
            ✕
          </Button>
        </div>
      )}
    </div>
  );
}
