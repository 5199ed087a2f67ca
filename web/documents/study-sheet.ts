// Opening a sheet, and keeping its bytes lent to Python for as long as it can be brought back.
import { effect, signal } from "@preact/signals";
import WDBC from "../examples/wdbc.csv";
import { t } from "../language/text";
import { lend, takeBack } from "../runtime/python";
import { replacement } from "./document";
import {
  type Analysis,
  analysisOf,
  asChosen,
  NO_ANALYSIS,
  newColumn,
  type Origin,
  type SheetMark,
  type StudyState,
  studyDocument,
  untouched,
} from "./study";

const EXAMPLE: Analysis = {
  ...NO_ANALYSIS,
  status: "diagnosis",
  groups: [["malignant", "diseased"]],
  columns: ["mean radius", "mean texture"].map((name) => ({
    ...newColumn(name),
    used: true,
    sign: "higher",
  })),
};

/** By path, for each lent sheet: its SHA-256, or "" where the browser will not work that out. */
const digests = new Map<string, Promise<string>>();
/** The path of the open sheet. */
export const sheetFile = signal<string | null>(null);

export const digestOf = async (file: string) => (await digests.get(file)) ?? "";

async function sha256(bytes: ArrayBuffer): Promise<string> {
  if (!isSecureContext) return "";
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function lent(bytes: ArrayBuffer): string {
  const file = lend(bytes);
  digests.set(file, sha256(bytes));
  return file;
}

export function sheetName({ origin }: StudyState): string {
  if (origin?.kind === "file") return origin.name;
  return origin?.kind === "example" ? t("Example: breast cancer") : t("Pasted cells");
}

const ourMessages = new WeakSet<object>();

/** A change that displaces a sheet, or the choices about it. */
export function displace(patch: Partial<StudyState>, message: () => string): void {
  ourMessages.add(message);
  studyDocument.replace(patch, message);
}

/** A saved analysis that was opened first waits for its sheet. Other choices are set aside. */
function change(origin: Origin, message: () => string): void {
  const now = studyDocument.value;
  const named = origin.kind === "file" && origin.name === now.savedWith?.name;
  if (now.savedWith && (named || !now.origin)) displace({ origin }, message);
  else {
    const earlier = now.origin?.kind === "example" || untouched(now) ? null : analysisOf(now);
    displace({ ...NO_ANALYSIS, origin, earlier, savedWith: null }, message);
  }
}

export function openSheet(bytes: ArrayBuffer, name: string): void {
  change({ kind: "file", name, file: lent(bytes) }, () => t("Opened “{name}”.", { name }));
}

export function openPasted(): void {
  if (studyDocument.value.origin?.kind === "pasted") return;
  change({ kind: "pasted" }, () => t("Pasted cells took the place of your data."));
}

export function openExample(): void {
  displace({ ...EXAMPLE, origin: { kind: "example" }, earlier: null, savedWith: null }, () =>
    t("The example took the place of your data."),
  );
}

export function restore(analysis: Analysis, savedWith: SheetMark): void {
  const { origin } = studyDocument.value;
  // An analysis of another sheet does not apply to the example, and waits for its own.
  const stays = origin?.kind !== "example" || savedWith.name === sheetName(studyDocument.value);
  displace({ ...asChosen(analysis), origin: stays ? origin : null, savedWith, earlier: null }, () =>
    t("The saved analysis took the place of your choices."),
  );
}

let shown: Origin | null = null;
let displaced: Origin | null = null;
let typed = { text: "", file: "" };

const fileOf = (origin: Origin | null) => (origin?.kind === "file" ? origin.file : "");

effect(() => {
  const { origin, pasted } = studyDocument.value;
  if (origin !== shown) [displaced, shown] = [shown, origin];
  const text = { example: WDBC, pasted, file: "" }[origin?.kind ?? "file"];
  if (text !== typed.text) {
    // The byte-order mark leaves no doubt about the encoding.
    const file = text.trim() && lent(new TextEncoder().encode(`\ufeff${text}`).buffer);
    typed = { text, file };
  }
  sheetFile.value = fileOf(origin) || typed.file || null;
});

// A displaced file is given back only once Undo can no longer ask for it.
effect(() => {
  const [open, offer] = [sheetFile.value, replacement.value];
  queueMicrotask(() => {
    if (open !== sheetFile.peek() || offer !== replacement.peek()) return;
    const needed = [open, offer && ourMessages.has(offer.message) && fileOf(displaced)];
    for (const file of digests.keys()) {
      if (needed.includes(file)) continue;
      digests.delete(file);
      takeBack(file);
    }
  });
});
