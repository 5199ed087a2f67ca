// The frame around the views.
import type { FunctionComponent } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t, tc } from "../language/text";
import { type Route, route } from "../route";
import { start, status } from "../runtime/python";
import { hosted, offline } from "../site/hosting";
import { SamePatient } from "../views/bedside/same-patient";
import { BEDSIDE, BedsideView } from "../views/bedside/view";
import { LearnView } from "../views/learn/view";
import { StudyView } from "../views/study/view";
import { TestsView } from "../views/tests/view";
import { Button } from "../widgets/layout";
import { UndoBar } from "../widgets/undo";
import { AboutView } from "./about";
import { CompareView } from "./compare";
import { DownloadPage } from "./download";
import { LanguageChoice } from "./language";
import { disclaimer, methods } from "./methods";
import { KeptView, type Tab, Tabs } from "./navigation";

interface View {
  to: Route;
  text: string;
  view: FunctionComponent;
  /** What it is for, as More lists it. */
  purpose: string;
}

/** The views beyond the bedside. */
const views = (): View[] => [
  {
    to: "tests",
    text: tc("tab", "Tests"),
    view: TestsView,
    purpose: t("Add, edit, export and import your own tests."),
  },
  {
    to: "compare",
    text: tc("tab", "Compare"),
    view: CompareView,
    purpose: t("Compare tests, pool several studies of one, or plan a study."),
  },
  {
    to: "cutoff",
    text: tc("tab", "Study"),
    view: StudyView,
    purpose: t("From a sheet of patients to accuracy, cut-offs and a report."),
  },
  {
    to: "learn",
    text: tc("tab", "Learn"),
    view: LearnView,
    purpose: t("Worked examples and simulations."),
  },
  {
    to: "about",
    text: tc("tab", "About"),
    view: AboutView,
    purpose: t("Methods, privacy and licences."),
  },
];

function MoreView() {
  return (
    <div class="card stack">
      <ul class="menu">
        {views().map(({ to, text, purpose }) => (
          <li key={to}>
            <a href={`#${to}`}>
              <strong>{text}</strong> <span class="hint">{purpose}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Notices() {
  const now = status.value;
  return (
    <>
      {now.state === "error" && (
        <div class="card failure row between" role="alert">
          <p class="grow">{now.message()}</p>
          <Button onClick={start}>{t("Try again")}</Button>
        </div>
      )}
      {offline.value === "updated" && (
        <div class="card row between screen-only" role="status">
          <p class="grow">
            {t(
              "A new version is ready. Reloading keeps your saved tests and clears what is typed.",
            )}
          </p>
          <Button onClick={() => location.reload()}>{t("Reload")}</Button>
        </div>
      )}
    </>
  );
}

function Foot() {
  const all = methods();
  const method = all[route.value] ?? all[route.value.split("/")[0] as Route];
  return (
    <footer class="stack tight">
      {method && (
        <p class="print-only">
          <strong>{t("Methods")}.</strong> {method.text}
        </p>
      )}
      <div class="row between">
        <p class="grow">
          {t("Version {version}.", { version: VERSION })} {disclaimer()}{" "}
          <span class="screen-only">
            {hosted && offline.value === "ready" && t("Ready for offline use.")}
          </span>
        </p>
        <div class="row">
          <LanguageChoice />
          {hosted && <DownloadPage />}
          <Button onClick={() => print()}>{t("Print")}</Button>
        </div>
      </div>
    </footer>
  );
}

/** The bedside has three tabs. Beyond it, a wide screen has room for every view's. */
function tabs(place: Route): Tab[] {
  const atBedside = BEDSIDE.includes(place);
  const others = views().map(
    ({ to, text }): Tab => ({ to, text, current: to === place, only: "wide" }),
  );
  return [
    { to: "patient", text: tc("tab", "Patient"), current: atBedside && place !== "calculator" },
    { to: "calculator", text: tc("tab", "Calculator"), current: place === "calculator" },
    ...(atBedside ? [] : others),
    {
      to: "more",
      text: tc("tab", "More"),
      current: !atBedside,
      only: atBedside || place === "more" ? undefined : "narrow",
    },
  ];
}

export function App() {
  const place = route.value.split("/")[0] as Route;
  const title = tabs(place).find(({ current }) => current)?.text;
  useLayoutEffect(() => {
    document.title = `${title} · Youden`;
  }, [title]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [place]);
  return (
    <>
      <header>
        <h1>
          Youden<span class="print-only">: {title}</span>
        </h1>
        <Tabs label={t("Views")} tabs={tabs(place)} />
      </header>
      <main class="view">
        <UndoBar />
        <Notices />
        <KeptView shown={BEDSIDE.includes(place)} view={BedsideView} />
        <KeptView shown={place === "more"} view={MoreView} />
        {views().map(({ to, view }) => (
          <KeptView key={to} shown={to === place} view={view} />
        ))}
        <SamePatient />
      </main>
      <Foot />
    </>
  );
}
