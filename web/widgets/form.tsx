// Inputs bound to a `Fields`, each showing its own problem.
import { type ComponentChildren, createContext, type InputHTMLAttributes } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Fields } from "../documents/fields";
import type { Problem } from "../generated/questions";

interface Binding {
  fields: Fields;
  problems?: Problem[] | undefined;
}
const Context = createContext<Binding>({ fields: { values: {}, set() {} } });

export function Form({ children, ...binding }: Binding & { children: ComponentChildren }) {
  return <Context.Provider value={binding}>{children}</Context.Provider>;
}

export function useField(name: string) {
  const { fields, problems } = useContext(Context);
  const problem = problems?.find(({ field }) => field === (fields.path ?? "") + name);
  return { fields, problem, text: fields.values[name] ?? "" };
}

type InputProps = { name: string; id: string; free?: boolean; signed?: boolean } & Pick<
  InputHTMLAttributes<HTMLInputElement>,
  "aria-label" | "placeholder" | "onPaste" | "maxLength"
>;

/** Always type="text": type="number" turns a typed 1,5 into 15. Its message is `${id}-message`. */
export function Input({ name, id, free, signed, ...rest }: InputProps) {
  const { fields, problem, text } = useField(name);
  return (
    <input
      onFocus={free ? undefined : (event) => event.currentTarget.select()}
      {...rest}
      id={id}
      type="text"
      class={text.trim() ? "filled" : undefined}
      // A phone's decimal keypad has no minus sign.
      inputMode={free || signed ? "text" : "decimal"}
      autocomplete="off"
      spellcheck={false}
      value={text}
      aria-invalid={problem !== undefined}
      aria-describedby={problem && `${id}-message`}
      onInput={(event) => fields.set({ [name]: event.currentTarget.value })}
    />
  );
}

const within = (values: Record<string, string>, path = "") =>
  Object.fromEntries(Object.entries(values).map(([key, text]) => [key.slice(path.length), text]));

/** An empty field is asked for calmly; a wrong one is called out. */
export function Message({ name, id }: { name: string; id: string }) {
  const { fields, problem, text } = useField(name);
  if (!problem) return null;
  const { fix, message } = problem;
  const calm = name in fields.values && !text.trim();
  return (
    <p
      id={`${id}-message`}
      class={calm ? "message calm" : "message"}
      role={calm ? "status" : "alert"}
    >
      {message}{" "}
      {fix && (
        <button type="button" onClick={() => fields.set(within(fix.values, fields.path))}>
          {fix.label}
        </button>
      )}
    </p>
  );
}

interface FieldProps extends Omit<InputProps, "id"> {
  label: string;
  unit?: string;
}

export function Field({ label, unit, ...input }: FieldProps) {
  const id = useId();
  return (
    <div class={input.free ? "field wide" : "field"}>
      <label for={id}>
        {label}
        {unit && <span class="muted"> ({unit})</span>}
      </label>
      <Input {...input} id={id} />
      <Message name={input.name} id={id} />
    </div>
  );
}

/** Values with their labels. As pairs, users' own texts keep their order even if they are numbers. */
export type Options<V extends string = string> =
  readonly (readonly [V, string])[] | Record<V, string>;

const pairs = <V extends string>(options: Options<V>) =>
  (Array.isArray(options) ? options : Object.entries(options)) as [V, string][];

interface ChoiceProps<V extends string = string> {
  label: string;
  options: Options<V>;
  value: string;
  onChange(value: NoInfer<V>): void;
}

/** A few options, all in sight. */
export function Switch<V extends string>(props: ChoiceProps<V> & { quiet?: boolean }) {
  const { label, options, value, onChange, quiet } = props;
  const group = useId();
  return (
    <fieldset class="switch">
      <legend class={quiet ? "spoken" : undefined}>{label}</legend>
      <div>
        {pairs(options).map(([option, text]) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              value={option}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<V extends string>({ label, options, value, onChange }: ChoiceProps<V>) {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as V)}>
        {pairs(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A `Switch` or `Select`'s props for one of a form's fields. */
export function bound<K extends string>(fields: Fields<K>, name: NoInfer<K>) {
  const onChange = (value: string) => fields.set({ [name]: value } as Record<K, string>);
  return { value: fields.values[name], onChange };
}

export const named = (names: readonly string[]) => names.map((name) => [name, name] as const);

interface CheckProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
  quiet?: boolean;
}

export function Check({ label, quiet, onChange, ...state }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        {...state}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class={quiet ? "spoken" : undefined}>{label}</span>
    </label>
  );
}

type TextProps = Omit<ChoiceProps, "options"> & { placeholder: string };

export function TextArea({ label, value, onChange, placeholder }: TextProps) {
  const id = useId();
  return (
    <div class="field whole">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={6}
        wrap="off"
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={value}
        onInput={({ currentTarget, inputType }) => {
          const whole = inputType === "insertFromPaste" && !value;
          onChange(currentTarget.value);
          if (whole) requestAnimationFrame(() => currentTarget.scrollTo(0, 0));
        }}
      />
    </div>
  );
}
