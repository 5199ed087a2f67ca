// The messages between the page and the worker that runs Python.

export interface Problem {
  field: string | null;
  message: string;
  fix: { label: string; values: Record<string, string> } | null;
}

export type Reply<T = unknown> = { progress: number } | { result: T } | { problems: Problem[] };

export type ToWorker =
  | { kind: "start"; payloads: Record<string, string> }
  | { kind: "ask"; job: number; question: string; input: string }
  | { kind: "cancel"; job: number }
  | { kind: "file"; path: string; bytes: ArrayBuffer | null };

export type FromWorker =
  | { kind: "ready"; phases: Record<string, number> }
  | { kind: "failed"; cause: string }
  | { kind: "reply"; job: number; json: string };
