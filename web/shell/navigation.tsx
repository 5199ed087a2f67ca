import type { FunctionComponent } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Route } from "../route";

export interface Tab {
  to: Route;
  text: string;
  current: boolean;
  /** A phone has room for three tabs. */
  only?: "narrow" | "wide" | undefined;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  return (
    <nav class="tabs" aria-label={label}>
      {tabs.map(({ to, text, current, only }) => (
        <a
          key={to}
          href={`#${to}`}
          class={only && `${only}-only`}
          aria-current={current ? "page" : undefined}
        >
          {text}
        </a>
      ))}
    </nav>
  );
}

/** A view is built when first shown and then kept, so that leaving it loses no input or work. */
export function KeptView({ shown, view: View }: { shown: boolean; view: FunctionComponent }) {
  const visited = useRef(false);
  const content = useMemo(() => <View />, [View]);
  visited.current ||= shown;
  return (
    <div class="view" hidden={!shown}>
      {visited.current && content}
    </div>
  );
}
