// The buttons that save a report, for Word or as a web page.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Questions, Report } from "../generated/questions";
import { locale } from "../language/locale";
import { t } from "../language/text";
import { type Answer, current, type RequestOf, useAnswer } from "../runtime/answer";
import { wordFile } from "../runtime/word/file";
import { Fresh } from "./fresh";
import { Button, Faults } from "./layout";
import { download, fileName } from "./transfer";

type ReportQuestion = {
  [Q in keyof Questions]: Questions[Q]["reply"] extends Report ? Q : never;
}[keyof Questions];

const WRITERS = {
  docx: ({ document }: Report) => wordFile(document),
  html: async ({ html }: Report) => new Blob([html], { type: "text/html" }),
};
type Form = keyof typeof WRITERS;

interface Props<Q extends ReportQuestion> {
  question: Q;
  request: RequestOf<Q>;
  /** What the report is on, for the file's name. */
  name: string;
}

export function SaveReport<Q extends ReportQuestion>({ question, request, name }: Props<Q>) {
  const key = JSON.stringify([locale().tag, request]);
  const [asked, setAsked] = useState<{ key: string; form: Form } | null>(null);
  const [fault, setFault] = useState("");
  const form = asked?.key === key ? asked.form : null;
  const answer = useAnswer(question, form && (request as never)) as Answer<Report>;
  const report = current(answer);

  // A change of input withdraws the request: no file arrives later, unasked.
  useLayoutEffect(() => setAsked(null), [key]);
  useLayoutEffect(() => {
    if (!form || !report) return;
    let wanted = true;
    WRITERS[form](report)
      .then(
        (file) => wanted && download(fileName(t("Report on {name}", { name }), form), file),
        ({ message }: Error) =>
          wanted && setFault(t("The file could not be written ({cause}).", { cause: message })),
      )
      .then(() => wanted && setAsked(null));
    return () => {
      wanted = false;
    };
  }, [form, report]);

  const ask = (chosen: Form) => () => {
    setFault("");
    setAsked({ key, form: chosen });
    if (form && !answer.pending) answer.retry();
  };
  // Making the file from the document is part of the same wait.
  const writing = report ? { ...answer, value: undefined, pending: true } : answer;
  return (
    <div class="stack tight screen-only">
      <div class="row">
        <Button primary onClick={ask("docx")}>
          {t("Save for Word")}
        </Button>
        <Button onClick={ask("html")}>{t("Save the report as a web page")}</Button>
      </div>
      <Fresh answer={writing} doing={t("Writing")} />
      <Faults messages={[fault]} />
    </div>
  );
}
