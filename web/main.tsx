import "./styles/index.css";
import { effect } from "@preact/signals";
import { options, render } from "preact";
import { App } from "./app";
import { followHash } from "./route";
import { start, status } from "./runtime/python";
import { hosted, keepOffline } from "./site/hosting";
import { openLink } from "./views/bedside/state";

// Redraw before an input event ends, so that no instant has new input beside an old answer.
let redraw: (() => void) | undefined;
function flush(): void {
  const pending = redraw;
  redraw = undefined;
  pending?.();
}
options.debounceRendering = (callback) => {
  redraw = callback;
  queueMicrotask(flush);
};
addEventListener("input", flush);

// A file dropped on the page must never replace it, and what was typed with it.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
}

start();
followHash(openLink);
render(<App />, document.getElementById("app") as HTMLElement);
document.getElementById("not-running")?.remove();
performance.mark("form drawn");

effect(() => {
  document.documentElement.dataset.state = status.value.state;
});
if (hosted) addEventListener("load", keepOffline);
