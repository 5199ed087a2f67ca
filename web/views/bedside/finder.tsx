// The search box: an ARIA combobox over the library and the user's own tests.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { lookUp, openLink, openSheet } from "../../documents/bedside";
import { showOwnNumbers } from "../../documents/calculator";
import { conditionName, hasPatient, patient } from "../../documents/patient";
import { t, tn } from "../../language/text";
import { conditionKey } from "../../library/index";
import { NOTHING } from "../../library/matching";
import { byQuantity, type Match, prepareSearch, type Search, search } from "../../library/search";
import { go } from "../../route";
import { useAnswer } from "../../runtime/answer";
import { fragmentOf, isLink } from "../../saved/link";
import { rememberLookUp } from "../../saved/preferences";
import { Button } from "../../widgets/layout";
import { hasKeyboard } from "./parts";

const SHOWN = 30;

/** Gives the typed number if this match could take it as the patient's value. */
const offered = ({ unit }: Match, { value }: Search) => (unit === null ? "" : value);

function openMatch(match: Match, found: Search): void {
  const { kind, id, condition } = match;
  if (kind === "score") {
    rememberLookUp({ kind: "condition", id: condition });
    openSheet(conditionName(condition), { kind, id }, offered(match, found));
  } else lookUp({ kind: kind === "test" ? "library" : kind, id }, offered(match, found));
}

function Option({ match, found, present }: { match: Match; found: Search; present: string }) {
  const { kind, name, condition, unit } = match;
  const value = offered(match, found);
  const units: Record<string, string> = { points: t("points"), ratio: "", index: "" };
  // A value that was typed with a unit keeps its own.
  const measured = /\d$/.test(value) ? `${value} ${units[unit ?? ""] ?? unit}`.trim() : value;
  return (
    <>
      <strong>{name}</strong> {kind === "saved" && <span class="tag">{t("Mine")}</span>}{" "}
      <small>
        {kind === "condition" ? t("Its scores and tests") : match.conditionName}{" "}
        {value && <span class="tag">{t("Patient's value: {value}", { value: measured })}</span>}{" "}
        {present && condition && condition !== present && (
          <span class="tag">{t("New patient")}</span>
        )}
      </small>
    </>
  );
}

/** Says where the matches are not what was asked for. */
function caveat({ matches, approximate, missing, value }: Search): string {
  if (!matches.length) return t("Not in the library. You can enter the test's numbers yourself.");
  if (missing)
    return t("The library has no test for “{words}”, but it has this condition:", {
      words: missing,
    });
  if (approximate) return t("No match as spelt. This is a guess:");
  return value && matches[0]?.unit === null
    ? t("{value} is not used, unless a match offers it as the patient's value.", { value })
    : "";
}

export function Finder() {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const [used, setUsed] = useState(false);
  // Python loads the sheet's code while the user types.
  useAnswer("bedside.patient.answer", used ? {} : null);
  const searching = open && text.trim() !== "";
  // Only once a patient has been begun is the next test likely to be for the same condition.
  const present = searching && hasPatient() ? conditionKey(patient.value.condition) : "";
  const found = searching ? search(text, present) : NOTHING;
  const matches = (found.value ? byQuantity(found.matches) : found.matches).slice(0, SHOWN);
  const activeId = matches[active] && `${id}-${active}`;

  useLayoutEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function close(): void {
    setText("");
    setOpen(false);
  }

  function leaveFor(view: "calculator" | "conditions"): void {
    close();
    box.current?.blur();
    if (view === "calculator") showOwnNumbers();
    go(view);
  }

  function choose(match: Match, keepFocus = false): void {
    close();
    if (!keepFocus) box.current?.blur(); // Puts a phone's keyboard away.
    openMatch(match, found);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const match = matches[active];
    if (event.isComposing) return;
    if (step) {
      setOpen(true);
      if (matches.length) setActive((active + step + matches.length) % matches.length);
    } else if (event.key === "Enter" && match) choose(match, hasKeyboard());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  return (
    <div
      class="finder screen-only"
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node | null) || setOpen(false)
      }
    >
      <input
        ref={box}
        type="text"
        role="combobox"
        aria-label={t("Find a test or condition")}
        placeholder={t("Find a test or condition")}
        aria-autocomplete="list"
        aria-expanded={matches.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={activeId}
        autocomplete="off"
        autocapitalize="off"
        autoCorrect="off"
        spellcheck={false}
        enterKeyHint="search"
        value={text}
        onFocus={() => {
          setUsed(true);
          setTimeout(prepareSearch);
        }}
        onClick={() => setOpen(true)}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget: { value } }) => {
          setText(value);
          setOpen(true);
          setActive(0);
          if (!isLink(fragmentOf(value))) return;
          openLink(value);
          if (box.current) box.current.value = "";
          close();
        }}
      />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the box. */}
      <div class="matches" hidden={!open} onMouseDown={(event) => event.preventDefault()}>
        {searching && caveat(found) && <p class="caveat">{caveat(found)}</p>}
        {searching && !caveat(found) && !matches[0]?.exact && (
          <p class="hint">{t("Closest names")}</p>
        )}
        <div id={`${id}-list`} role="listbox" aria-label={t("Matches")} hidden={!matches.length}>
          {matches.map((match, n) => (
            // biome-ignore lint/a11y: the box keeps the focus and takes the keys.
            <div
              key={match.kind + match.id}
              id={`${id}-${n}`}
              role="option"
              aria-selected={n === active}
              onClick={() => choose(match)}
            >
              <Option match={match} found={found} present={present} />
            </div>
          ))}
        </div>
        <div class="row">
          <Button quiet onClick={() => leaveFor("calculator")}>
            {t("My own numbers")}
          </Button>
          <Button quiet onClick={() => leaveFor("conditions")}>
            {t("Browse by condition")}
          </Button>
        </div>
      </div>
      <p class="spoken" role="status">
        {searching && `${caveat(found)} ${tn("{n} match", "{n} matches", found.matches.length)}`}
      </p>
    </div>
  );
}
