// The table of all of a marker's cut-offs, a page at a time, and as one CSV file.

import { useContext, useLayoutEffect, useState } from "preact/hooks";
import type { CutoffPoint } from "../../generated/questions";
import { locale } from "../../language/locale";
import { t } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { Button } from "../../widgets/layout";
import { Scope, within } from "../../widgets/scope";
import { Pager } from "../../widgets/table";
import { saveText } from "../../widgets/transfer";
import type { Marker } from "./cutoff";
import { CutoffTable } from "./parts";
import { shownName } from "./setup";

/** Each part becomes a Blob as it comes, so the whole text is never in the page's memory. */
function SaveParts({ ask, title }: Pick<Marker, "ask"> & { title: string }) {
  const [written, setWritten] = useState<{ blobs: Blob[]; parts: number } | null>(null);
  const answer = useAnswer(
    "study.every_cutoff.csv",
    written && { ...ask, part: written.blobs.length },
  );
  const reply = current(answer);
  const { subgroup } = useContext(Scope);
  useLayoutEffect(() => {
    if (!reply || !written) return;
    const blobs = [...written.blobs, new Blob([reply.csv])];
    const done = blobs.length >= reply.parts;
    if (done) saveText(within(title, subgroup), "csv", ...blobs);
    setWritten(done ? null : { blobs, parts: reply.parts });
  }, [reply]);
  const share = written && written.parts > 1 ? written.blobs.length / written.parts : null;
  const progress = answer.problems.length ? null : share;
  return (
    <div class="screen-only">
      <Button
        aria-label={t("Save as CSV: {title}", { title })}
        onClick={() => setWritten(written ?? { blobs: [], parts: 1 })}
      >
        {t("Save as CSV")}
      </Button>
      <Fresh
        answer={{ ...answer, progress, cancel: () => setWritten(null) }}
        doing={t("Writing")}
      />
    </div>
  );
}

export function EveryCutoff({ ask, column, at }: Marker & { at: CutoffPoint | undefined }) {
  // The table follows the selected cut-off, until the user turns a page.
  const near = at?.position ?? 0;
  const [turned, setTurned] = useState<{ page: number; near: number } | null>(null);
  const answer = useAnswer("study.every_cutoff.page", {
    ...ask,
    near,
    page: turned?.near === near ? turned.page : null,
  });
  return (
    <>
      <Fresh answer={answer}>
        {({ table, texts, positions, page, pages }) => (
          <>
            <CutoffTable
              table={table}
              texts={texts}
              column={column}
              selected={positions.indexOf(at?.position ?? -1)}
            />
            <Pager page={page} pages={pages} onChange={(to) => setTurned({ page: to, near })} />
          </>
        )}
      </Fresh>
      {/* A file's parts must all be in one language's notation. */}
      <SaveParts
        key={locale().tag}
        ask={ask}
        title={t("Cut-offs of {name}", { name: shownName(column) })}
      />
    </>
  );
}
