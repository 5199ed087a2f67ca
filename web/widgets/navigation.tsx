import type { FunctionComponent } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Route } from "../route";

export function Tabs({
  label,
  tabs,
  isCurrent,
}: {
  label: string;
  tabs: [Route, string][];
  isCurrent(to: Route): boolean;
}) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(([to, text]) => (
        <a key={to} href={`#${to}`} aria-current={isCurrent(to) ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}

/** A view is built when first shown and then kept, so that leaving it loses no input or work. */
export function Kept({ shown, view: View }: { shown: boolean; view: FunctionComponent }) {
  const visited = useRef(false);
  const content = useMemo(() => <View />, [View]);
  visited.current ||= shown;
  return (
    <div class="view" hidden={!shown}>
      {visited.current && content}
    </div>
  );
}
