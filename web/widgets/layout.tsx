import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Verdict } from "../runtime/questions";

interface Titled {
  title: string;
  children: ComponentChildren;
}

export function Card({ title, children }: Titled) {
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Detail that is folded away, and not worked out until it is opened. */
export function Fold({
  title,
  children,
  plain,
  open = false,
  onToggle,
}: Titled & { plain?: boolean; open?: boolean; onToggle?(open: boolean): void }) {
  const [shown, setShown] = useState(open);
  return (
    <details
      class={plain ? "fold" : "fold card"}
      open={shown}
      onToggle={({ currentTarget }) => {
        setShown(currentTarget.open);
        onToggle?.(currentTarget.open);
      }}
    >
      <summary>{title}</summary>
      {shown && <div class="stack">{children}</div>}
    </details>
  );
}

const SIGNS = { good: "✓", neutral: "–", caution: "!" };

export function VerdictNote({ verdict, large }: { verdict: Verdict; large?: boolean }) {
  return (
    <div class={`verdict ${verdict.tone} ${large ? "large" : ""}`} role="status">
      <span class="sign" aria-hidden="true">
        {SIGNS[verdict.tone]}
      </span>
      <p>
        <strong>{verdict.headline}.</strong> {verdict.detail}
      </p>
    </div>
  );
}

export function Hint({ children }: { children: ComponentChildren }) {
  return children ? <p class="hint">{children}</p> : null;
}

export function Faults({ messages }: { messages: string[] }) {
  const more = messages.length - 10;
  return messages.length ? (
    <div class="message" role="alert">
      {messages.slice(0, 10).map((message) => (
        <p key={message}>{message}</p>
      ))}
      {more > 0 && (
        <Fold title={`${more} more`} plain>
          {messages.slice(10).map((message) => (
            <p key={message}>{message}</p>
          ))}
        </Fold>
      )}
    </div>
  ) : null;
}

export function Button({
  children,
  primary,
  ...rest
}: {
  children: ComponentChildren;
  onClick(): void;
  primary?: boolean;
  disabled?: boolean;
  "aria-label"?: string;
}) {
  return (
    <button type="button" class={primary ? "primary" : undefined} {...rest}>
      {children}
    </button>
  );
}

/** Credits example data while they are in use. */
export function ExampleNote({ children }: { children: ComponentChildren }) {
  return (
    <p class="hint">
      <span class="badge">Example</span> {children}
    </p>
  );
}
