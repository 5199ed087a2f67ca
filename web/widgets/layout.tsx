import type { AriaAttributes, ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Notice } from "../generated/questions";
import { t, tn } from "../language/text";
import type { Answer } from "../runtime/answer";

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

interface FoldProps extends Titled {
  name?: string;
  plain?: boolean;
  open?: boolean;
  onToggle?(open: boolean): void;
}

const unfolded = new Map<string, boolean>();

/**
 * Detail that is folded away, and not worked out until it is opened. One with a `name` stays as
 * the user left it, even when the results around it are withdrawn and drawn anew.
 */
export function Fold({ title, children, name, plain, open = false, onToggle }: FoldProps) {
  const [shown, setShown] = useState((name && unfolded.get(name)) || open);
  return (
    <details
      class={plain ? "fold" : "fold card"}
      open={shown}
      onToggle={({ currentTarget }) => {
        setShown(currentTarget.open);
        if (name) unfolded.set(name, currentTarget.open);
        onToggle?.(currentTarget.open);
      }}
    >
      <summary>{title}</summary>
      {shown && <div class="stack">{children}</div>}
    </details>
  );
}

const SIGNS = { good: "i", neutral: "i", caution: "!" };

export function NoticeBox({ notice, large }: { notice: Notice; large?: boolean }) {
  return (
    <div class={`notice ${notice.tone} ${large ? "large" : ""}`} role="status">
      <span class="sign" aria-hidden="true">
        {SIGNS[notice.tone]}
      </span>
      <p>
        <strong>{notice.headline}.</strong> {notice.detail}
      </p>
    </div>
  );
}

export function Hint({ children }: { children: ComponentChildren }) {
  return children ? <p class="hint">{children}</p> : null;
}

export function Fault({ text }: { text: string | false | undefined }) {
  return text ? (
    <p class="message" role="alert">
      {text}
    </p>
  ) : null;
}

/** Empty messages are passed over. */
export function Faults(props: { messages: string[] }) {
  const messages = props.messages.filter(Boolean);
  const more = messages.length - 10;
  return messages.length ? (
    <div class="message" role="alert">
      {messages.slice(0, 10).map((message) => (
        <p key={message}>{message}</p>
      ))}
      {more > 0 && (
        <Fold title={tn("{n} more", "{n} more", more)} plain>
          {messages.slice(10).map((message) => (
            <p key={message}>{message}</p>
          ))}
        </Fold>
      )}
    </div>
  ) : null;
}

export interface ButtonState {
  primary?: boolean;
  disabled?: boolean;
  /** What it acts on. While that is out of date it cannot be pressed, and dims only if overdue. */
  actsOn?: Answer<unknown>;
}

interface ButtonProps extends ButtonState, AriaAttributes {
  children: ComponentChildren;
  onClick(): void;
  quiet?: boolean;
  hidden?: boolean | undefined;
}

export function Button({ primary, quiet, disabled = false, actsOn, ...rest }: ButtonProps) {
  const outdated = actsOn?.fresh === false;
  const awaiting = outdated && !disabled && !actsOn.overdue;
  const look = [primary && "primary", quiet && "quiet", awaiting && "awaiting"].filter(Boolean);
  return <button type="button" class={look.join(" ")} disabled={disabled || outdated} {...rest} />;
}

/** Credits example data while they are in use. */
export function ExampleNote({ children }: { children: ComponentChildren }) {
  return (
    <p class="hint">
      <span class="badge">{t("Example")}</span> {children}
    </p>
  );
}
