import type { FunctionComponent } from "preact";
import { t } from "../language/text";
import { type Route, route } from "../route";
import { Many } from "../views/compare/many";
import { Plan } from "../views/compare/plan";
import { Two } from "../views/compare/two";
import { Pool } from "../views/pool/view";
import { KeptView, Tabs } from "./navigation";

export function CompareView() {
  const views: [Route, string, FunctionComponent][] = [
    ["compare", t("Two tests"), Two],
    ["compare/many", t("Many tests"), Many],
    ["compare/pool", t("Pool studies"), Pool],
    ["compare/plan", t("Plan a study"), Plan],
  ];
  return (
    <>
      <Tabs
        label={t("Kinds of comparison")}
        tabs={views.map(([to, text]) => ({ to, text, current: to === route.value }))}
      />
      {views.map(([to, , view]) => (
        <KeptView key={to} shown={to === route.value} view={view} />
      ))}
    </>
  );
}
