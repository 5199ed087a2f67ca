// One page for the patient to take home, in their language.
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { doubtPatient, patient } from "../../../documents/patient";
import type { Handout as Words } from "../../../generated/questions";
import { inLanguage, LANGUAGES, type Locale, loadLocale, locale } from "../../../language/locale";
import { t } from "../../../language/text";
import { iconArray, likeThePatient } from "../../../plots/crowd";
import { Figure } from "../../../plots/figure";
import { useAnswer } from "../../../runtime/answer";
import { Select } from "../../../widgets/form";
import { Fresh } from "../../../widgets/fresh";
import { Button, Hint } from "../../../widgets/layout";
import { patientRequest } from "./request";

/** Prints the handout alone, and keeps it so until the page is next used: a phone does not say when it has finished. */
function printAlone(handout: Element): void {
  const copy = document.body.appendChild(handout.cloneNode(true) as Element);
  const used = new AbortController();
  document.body.classList.add("handing-out");
  for (const type of ["pointerdown", "keydown", "click", "hashchange"]) {
    const restore = () => {
      used.abort();
      copy.remove();
      document.body.classList.remove("handing-out");
    };
    addEventListener(type, restore, { capture: true, signal: used.signal });
  }
  doubtPatient();
  print();
}

function Page({ words, language }: { words: Words; language: Locale }) {
  const { condition, results, before, now, notes, sources } = words;
  const said = useMemo(
    () =>
      inLanguage(language, () => ({
        title: condition || t("Your test results"),
        toWrite: t("Date, and when to come back:"),
        ...likeThePatient(words.people),
      })),
    [words, language],
  );
  return (
    <article class="handout stack" lang={language.tag}>
      <h3>{said.title}</h3>
      <p>{before}</p>
      <ul>
        {results.map((result, n) => (
          <li key={n}>{result}</li>
        ))}
      </ul>
      <p class="headline">{now}</p>
      <Figure title={said.figure} drawing={iconArray} data={{ parts: said.parts, notes }} />
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      <p class="to-write">{said.toWrite}</p>
      <Hint>{sources}</Hint>
    </article>
  );
}

export function Handout() {
  const tag = patient.value.handout_language || locale().tag;
  const [loaded, setLoaded] = useState<Locale>();
  useEffect(() => {
    let wanted = true;
    if (tag !== locale().tag) loadLocale(tag).then((other) => wanted && setLoaded(other));
    return () => {
      wanted = false;
    };
  }, [tag, locale()]);
  const language = tag === locale().tag ? locale() : loaded?.tag === tag ? loaded : undefined;
  const request = language ? inLanguage(language, patientRequest) : null;
  const answer = useAnswer("bedside.handout.write", request, language);
  const holder = useRef<HTMLDivElement>(null);
  return (
    <div class="stack" ref={holder}>
      <div class="row end screen-only">
        {Object.keys(LANGUAGES).length > 1 && (
          <Select
            label={t("Language of the handout")}
            options={LANGUAGES}
            value={tag}
            onChange={(handout_language) => patient.set({ handout_language })}
          />
        )}
        <Button
          actsOn={answer}
          disabled={!answer.value?.handout}
          onClick={() => holder.current?.querySelectorAll(".handout").forEach(printAlone)}
        >
          {t("Print the handout")}
        </Button>
      </div>
      <Fresh answer={answer}>
        {({ handout }) =>
          handout && language ? (
            <Page words={handout} language={language} />
          ) : (
            <Hint>{t("No answer without a pre-test probability.")}</Hint>
          )
        }
      </Fresh>
    </div>
  );
}
