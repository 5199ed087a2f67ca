import { useEffect, useState } from "preact/hooks";
import { PAPER } from "../../examples/tests";
import { gunzip } from "../../runtime/payload";
import { embedded } from "../../runtime/python";
import { hosted, offline } from "../../site/hosting";
import { Card, Faults, Fold } from "../../widgets/layout";
import { DISCLAIMER, METHODS } from "./methods";

function Licences() {
  const [notices, setNotices] = useState<[title: string, text: string][] | null>([]);
  useEffect(() => {
    const read = async () => setNotices(await gunzip(embedded().licences).json());
    read().catch(() => setNotices(null));
  }, []);
  return (
    <div>
      <Faults
        messages={
          notices ? [] : ["The licences are missing, so this file is damaged. Get a fresh copy."]
        }
      />
      {notices?.map(([title, text]) => (
        <Fold key={title} title={title} plain>
          <pre>{text}</pre>
        </Fold>
      ))}
    </div>
  );
}

const OFFLINE = {
  preparing: "It is being saved for use without a network.",
  ready: "It is saved on this device and works without a network.",
  updated: "A new version is saved, and starts when you next open it.",
  unavailable:
    "This browser could not save it for offline use, which needs https and free storage.",
};

export function AboutView() {
  return (
    <>
      <Card title={`Youden ${VERSION}`}>
        <div class="stack prose">
          <p>
            A calculator for diagnostic tests: what a result means for a patient, how good a test
            is, and where to cut a marker.
          </p>
          <p>
            <strong>{DISCLAIMER}</strong> An answer is only as good as the study behind it, and as
            that study's likeness to your patient.
          </p>
          <h3>Your data</h3>
          <p>
            All is worked out on this device, and the page is barred from sending anything. It
            stores only the tests that you save and the last mode of entry. Priors and patients'
            rows are never stored or put in a link.
          </p>
          {hosted && (
            <>
              <h3>This hosted copy</h3>
              <p role="status">{OFFLINE[offline.value]}</p>
              <p>
                To install it on an iPhone, choose Share, then Add to Home Screen. On Android,
                choose Install from Chrome's menu.
              </p>
            </>
          )}
        </div>
      </Card>
      <Card title="Methods">
        <div class="stack prose">
          {Object.values(METHODS).map(([title, text]) => (
            <div key={title}>
              <h3>{title}</h3>
              <p>{text}</p>
            </div>
          ))}
          <div>
            <h3>As published</h3>
            <p>
              Youden implements {PAPER}. That paper's two methods give intervals that are too
              narrow, so they show only on request, beside the default.
            </p>
          </div>
        </div>
      </Card>
      <Fold title="Licences of all that is embedded">
        <Licences />
      </Fold>
    </>
  );
}
