// Runs Python's jobs a step at a time, new questions before long work, so no keystroke waits.
import type { PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { boot, deliver } from "./boot";
import { mark, phases } from "./prepare";
import type { FromWorker, Marks, ToWorker } from "./protocol";

interface Bridge {
  start(job: number, question: string, input: string, ...locale: Marks): PyBuffer;
  add_catalogue(tag: string, catalogue: string): void;
  close(file: string): void;
  step(job: number): PyBuffer;
  cancel(job: number): void;
}

let python: { pyodide: PyodideAPI; bridge: Bridge } | undefined;
const inbox: ToWorker[] = [];
const running = new Set<number>();
const turn = new MessageChannel(); // Unlike a timer, it is not slowed in a background tab.
const decoder = new TextDecoder();
let scheduled = false;

const post = (message: FromWorker) => self.postMessage(message);
const fail = (error: unknown) => post({ kind: "failed", cause: lastLine(error) });
const lastLine = (error: unknown) => String(error).trim().split("\n").at(-1) ?? "";

function schedule(): void {
  if (scheduled || !python || !(inbox.length || running.size)) return;
  scheduled = true;
  turn.port2.postMessage(null);
}

function advance(job: number, step: () => PyBuffer): void {
  running.delete(job);
  let json: string;
  try {
    const bytes = step();
    json = decoder.decode(bytes.toJs());
    bytes.destroy();
  } catch (error) {
    if ((error as Error).name !== "PythonError") throw error;
    console.error(error);
    post({ kind: "raised", job, cause: lastLine(error) });
    return;
  }
  if (json.startsWith('{"progress"')) running.add(job);
  post({ kind: "reply", job, json });
}

function work({ pyodide, bridge }: NonNullable<typeof python>): void {
  const message = inbox.shift();
  if (message?.kind === "ask") {
    const { job, question, input, locale } = message;
    const dropped = inbox.some((later) => later.kind === "cancel" && later.job === job);
    if (!dropped) advance(job, () => bridge.start(job, question, input, ...locale));
  } else if (message?.kind === "cancel") {
    running.delete(message.job);
    bridge.cancel(message.job);
  } else if (message?.kind === "catalogue") {
    bridge.add_catalogue(message.tag, message.json);
  } else if (message?.kind === "file") {
    const { path, bytes } = message;
    if (bytes)
      pyodide.FS.createDataFile("/", path.slice(1), new Uint8Array(bytes), true, false, true); // Not copied.
    else {
      bridge.close(path);
      pyodide.FS.unlink(path);
    }
  } else {
    const [job] = running;
    if (job !== undefined) advance(job, () => bridge.step(job));
  }
}

async function start(): Promise<void> {
  const pyodide = await boot();
  python = { pyodide, bridge: pyodide.pyimport("youden.bridge.jobs").Jobs() };
  mark("package imported");
  post({ kind: "ready", phases });
  schedule();
}

turn.port1.onmessage = () => {
  scheduled = false;
  try {
    if (python) work(python);
    schedule();
  } catch (error) {
    fail(error);
  }
};

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "part") deliver(data.part);
  else inbox.push(data);
  schedule();
};
self.onunhandledrejection = (event) => fail(event.reason);
start().catch(fail);
