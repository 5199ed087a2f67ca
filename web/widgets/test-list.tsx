// The shared list of 2×2 tables, as text: typed, pasted or taken from a file.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { editList, type ReviewChoices, testList } from "../documents/compare-list";
import { readReview } from "../documents/review-file";
import type { ListRequest, ReadingChoices, ReadingReport } from "../generated/questions";
import { t } from "../language/text";
import { type Answer, current, useAnswer } from "../runtime/answer";
import { lend, takeBack } from "../runtime/python";
import { whyUnreadable } from "../saved/format";
import { named, Select, TextArea } from "./form";
import { Button, ExampleNote, Faults, Hint } from "./layout";
import { EncodingChoice, Reading } from "./reading";
import { countedTest, SavedTestChoice } from "./saved-counts";
import { OpenFile, TABLE_FILES } from "./transfer";

export interface ListInUse {
  /** Null while the list is empty or unreadable, or a question about it is open. */
  request: ListRequest | null;
  report: Answer<ReadingReport>;
}

export interface ListExample {
  label: string;
  text: string;
  /** Shown while the list is this example. */
  credit: ComponentChildren;
}

const savedInList = () => testList.value.saved.flatMap((id) => countedTest(id) ?? []);

/** Among `studies`, a row with no one in a group is no fault, and saved tests take no part. */
export function useTestList(studies = false): ListInUse {
  const { text, choices } = testList.value;
  const [source, typed] = [{ text }, text.trim() !== ""];
  const saved = (studies ? [] : savedInList()).map(({ name, counts }) => ({ name, counts }));
  const report = useAnswer(
    "data.listing",
    typed ? { source, choices, empty_groups: studies } : null,
  );
  // The last report stands in for the next, so that results do not vanish at each keystroke.
  const usable = typed ? report.value?.ready : saved.length > 0;
  return { request: usable ? { source, choices, saved } : null, report };
}

const takeFile = (content: Partial<ReviewChoices>) =>
  testList.replace({ ...testList.initial, ...content }, () =>
    t("The file has replaced your list."),
  );

/** Returns why a saved review cannot be opened, or nothing. */
function openReview(bytes: ArrayBuffer, name: string): string {
  try {
    const review = readReview(new TextDecoder().decode(bytes));
    takeFile(review);
    return "";
  } catch (error) {
    return whyUnreadable(error, name, t("“{name}” is not a review saved by Youden.", { name }));
  }
}

/** Opens a saved review, or puts a table's rows in the text box, where a bad one can be mended. */
function FromFile() {
  const [opened, setOpened] = useState<{ file: string; choices: ReadingChoices } | null>(null);
  const [fault, setFault] = useState("");
  const answer = useAnswer(
    "data.as_text",
    opened && { source: { file: opened.file }, choices: opened.choices },
  );
  const read = current(answer);
  // Once for each file or choice: a restart answers again, and must not undo the user's edits.
  const entered = useRef<object | null>(null);
  useEffect(() => {
    if (!read || entered.current === opened) return;
    entered.current = opened;
    takeFile({ text: read.text });
  }, [read, opened]);
  const choose = (choices: ReadingChoices) => opened && setOpened({ ...opened, choices });
  const inBox = answer.value?.text === testList.value.text ? answer.value : undefined;
  return (
    <>
      <OpenFile
        label={t("Open a file")}
        accept={`${TABLE_FILES},.json`}
        megabytes={250}
        onOpen={(bytes, name) => {
          if (opened) takeBack(opened.file);
          const review =
            /\.json$/i.test(name) ||
            /^\s*\{\s*"/.test(new TextDecoder().decode(bytes.slice(0, 20)));
          setFault(review ? openReview(bytes, name) : "");
          setOpened(review ? null : { file: lend(bytes), choices: {} });
        }}
      />
      {opened && inBox && inBox.sheets.length > 1 && (
        <Select
          label={t("Sheet")}
          options={named(inBox.sheets)}
          value={inBox.sheet}
          onChange={(sheet) => choose({ ...opened.choices, sheet })}
        />
      )}
      {opened && (inBox || (answer.problems.length > 0 && opened.choices.encoding)) && (
        <EncodingChoice
          used={inBox?.encoding ?? opened.choices.encoding ?? ""}
          choices={opened.choices}
          onChange={choose}
        />
      )}
      {inBox?.encoding && <Hint>{t("Encoding: {name}.", { name: inBox.encoding })}</Hint>}
      <Faults
        messages={[fault, ...answer.problems.map(({ message }) => message)]
          .filter(Boolean)
          .map((cause) =>
            t("The file was not opened, so the list is as it was. {cause}", { cause }),
          )}
      />
    </>
  );
}

export function SavedInList() {
  const { saved } = testList.value;
  return (
    <>
      <SavedTestChoice
        label={t("Add a saved test")}
        except={saved}
        onChoose={({ id }) => testList.set({ saved: [...saved, id] })}
      />
      {savedInList().map(({ id, name }) => (
        <Button
          key={id}
          onClick={() =>
            testList.replace({ saved: saved.filter((x) => x !== id) }, () =>
              t("Removed “{name}”.", { name }),
            )
          }
        >
          {t("Remove {name}", { name })}
        </Button>
      ))}
    </>
  );
}

interface Props {
  list: ListInUse;
  label: string;
  placeholder: string;
  hint: string;
  example: ListExample;
  /** The rows that were left out, each with its reason. */
  faults: string[];
  children?: ComponentChildren;
}

export function TestList({ list, label, placeholder, hint, example, faults, children }: Props) {
  const { text, choices } = testList.value;
  const showExample = () =>
    testList.replace({ ...testList.initial, text: example.text }, () =>
      t("The example has replaced your list."),
    );
  return (
    <>
      <TextArea label={label} placeholder={placeholder} value={text} onChange={editList} />
      <div class="screen-only">
        <Hint>
          {hint} {t("Many tests and Pool studies share this list.")}
        </Hint>
      </div>
      {text === example.text && <ExampleNote>{example.credit}</ExampleNote>}
      <div class="row end screen-only">
        <FromFile />
        <Button onClick={showExample}>{example.label}</Button>
        {children}
      </div>
      <Reading
        answer={list.report}
        choices={choices}
        onChange={(changed) => testList.set({ choices: changed })}
      />
      <Faults messages={faults} />
    </>
  );
}
