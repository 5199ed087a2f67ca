// The user's saved tests: listed, used, deleted and brought back.

import { useEffect, useRef } from "preact/hooks";
import { lookUp } from "../../documents/bedside";
import { addTest, deleted, deleteTest, editTest, undoDelete } from "../../documents/tests";
import { t, tn } from "../../language/text";
import { exportText } from "../../saved/file";
import { causeText } from "../../saved/format";
import { linksStandAlone } from "../../saved/link";
import * as saved from "../../saved/tests";
import { Button, Card, Faults, Hint } from "../../widgets/layout";
import { CopyLink, OwnFacts, StorageWarning } from "../../widgets/test-about";
import { summarise } from "../../widgets/test-entry";
import { saveText } from "../../widgets/transfer";
import { Import, type News } from "./import";

function UnreadableEntries() {
  const entries = saved.unreadable.value;
  if (!entries.length) return null;
  const causes = [...new Set(entries.map(({ cause }) => causeText(cause)))];
  return (
    <div class="message stack tight" role="alert">
      <p>
        {tn(
          "{n} saved test cannot be opened.",
          "{n} saved tests cannot be opened.",
          entries.length,
        )}{" "}
        {causes.join(" ")} {t("Nothing has been changed or removed.")}
      </p>
      <div class="row">
        <Button onClick={() => saveText(t("Unreadable"), "json", JSON.stringify(entries, null, 2))}>
          {t("Download a copy")}
        </Button>
        <Button
          onClick={() =>
            confirm(t("Remove the tests that cannot be opened, for good?")) &&
            saved.removeUnreadable()
          }
        >
          {t("Remove for good")}
        </Button>
      </div>
    </div>
  );
}

function Listed({ test, onDelete }: { test: saved.SavedTest; onDelete(): void }) {
  const { id, name } = test;
  return (
    <li class="row between">
      <div class="grow">
        <h3>{name}</h3>
        <p>{summarise(test.entry)}</p>
        <OwnFacts test={test} />
      </div>
      <div class="row">
        <Button
          primary
          aria-label={t("Use {name}", { name })}
          onClick={() => lookUp({ kind: "saved", id })}
        >
          {t("Use")}
        </Button>
        <Button aria-label={t("Edit {name}", { name })} onClick={() => editTest(test)}>
          {t("Edit")}
        </Button>
        <Button aria-label={t("Delete {name}", { name })} onClick={onDelete}>
          {t("Delete")}
        </Button>
        <CopyLink test={test} />
      </div>
    </li>
  );
}

interface Props {
  news: News | null;
  setNews(news: News): void;
}

export function MyTests({ news, setNews }: Props) {
  const all = saved.tests.value;
  const lastDeleted = deleted.value.at(-1);

  // Closing the editor or deleting a test removes the focused button, so focus moves to the news.
  const said = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (news && document.activeElement === document.body) said.current?.focus();
  }, [news]);

  return (
    <Card title={t("My tests")}>
      <div class="row">
        <Button primary onClick={() => addTest()}>
          {t("Add a test")}
        </Button>
        <Button disabled={!all.length} onClick={() => saveText(t("Tests"), "json", exportText())}>
          {t("Export")}
        </Button>
        <Import onNews={setNews} />
      </div>
      <StorageWarning />
      <UnreadableEntries />
      <Faults messages={news?.faults?.() ?? []} />
      <div ref={said} role="status" tabIndex={-1} class="stack tight">
        {news?.message?.() && <p>{news.message()}</p>}
        {saved.changedElsewhere.value && (
          <p>{t("Another tab changed your tests. This list is up to date.")}</p>
        )}
        {lastDeleted && (
          <div class="row">
            <span>{t("Deleted “{name}”.", { name: lastDeleted.name })}</span>
            <Button onClick={undoDelete}>{t("Undo")}</Button>
          </div>
        )}
      </div>
      {!all.length && (
        <p>{t("No tests yet. Add one here, or choose “Save test” in the Calculator.")}</p>
      )}
      <ul class="list">
        {all.map((test) => (
          <Listed
            key={test.id}
            test={test}
            onDelete={() => {
              deleteTest(test);
              setNews({});
            }}
          />
        ))}
      </ul>
      <Hint>
        {t(
          "Tests stay in this browser, which may clear them. Export them now and then. No prior or patient is ever stored.",
        )}{" "}
        {linksStandAlone
          ? t("Other pages of this site can read them.")
          : t("Other files that you open in this browser may be able to read them.")}
      </Hint>
    </Card>
  );
}
