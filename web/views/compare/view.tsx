import { type Route, route } from "../../route";
import { Kept, Tabs } from "../../widgets/navigation";
import { Many } from "./many";
import { Plan } from "./plan";
import { Two } from "./two";

const TABS: [Route, string][] = [
  ["compare", "Two tests"],
  ["compare/many", "Many tests"],
  ["compare/plan", "Plan a study"],
];

export function CompareView() {
  return (
    <>
      <Tabs label="Kinds of comparison" tabs={TABS} isCurrent={(to) => to === route.value} />
      <Kept shown={route.value === "compare"} view={Two} />
      <Kept shown={route.value === "compare/many"} view={Many} />
      <Kept shown={route.value === "compare/plan"} view={Plan} />
    </>
  );
}
