// Keeps the next step in sight, between the top of the screen and the pinned patient.
import { useLayoutEffect } from "preact/hooks";
import { toReveal } from "../../../documents/patient-edits";

const find = (selector: string) => document.querySelector<HTMLElement>(selector);
const MARGIN = 8;

/** Scrolls no more than it must. Where both ends cannot be shown, `first` wins unless `last` must. */
function show(first: Element, last: Element, mustShowLast = false): void {
  const [undo, pinned] = [find(".undo.following")?.offsetHeight ?? 0, find(".summary")];
  const covers = pinned && getComputedStyle(pinned).bottom !== "auto" ? pinned.offsetHeight : 0;
  const most = first.getBoundingClientRect().top - undo - MARGIN;
  const least = last.getBoundingClientRect().bottom - (innerHeight - covers - MARGIN);
  scrollBy(
    0,
    mustShowLast ? Math.max(least, Math.min(0, most)) : Math.min(most, Math.max(0, least)),
  );
}

/** Does what `toReveal` asks for, once the sheet is `ready` with its answers. */
export function useReveal(ready: boolean): void {
  const wanted = toReveal.value;
  useLayoutEffect(() => {
    if (!ready || !wanted) return;
    toReveal.value = null;
    const selectors = { unfolded: ".sheet .unfolded", prior: ".sheet .before" };
    const part =
      find(".sheet [role=alert].notice") ??
      find(wanted.what === "row" ? `[data-tests~="${wanted.test}"]` : selectors[wanted.what]);
    if (!part) return;
    const acts = part.matches(".unfolded") && part.querySelector(".results, .score .total");
    if (acts) show(part, acts.querySelector(".picked") ?? acts, acts.matches(".results"));
    else show(part, part);
    // The button that was pressed has gone with its row's fold.
    if (document.activeElement === document.body)
      part.querySelector<HTMLElement>("[aria-pressed=true], .used")?.focus({ preventScroll: true });
  }, [ready, wanted]);
}
