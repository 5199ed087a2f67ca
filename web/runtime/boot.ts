// Starts Pyodide inside the worker, from memory alone.
import type { loadPyodide, PyodideAPI } from "pyodide";
import { decode, gunzip } from "./payload";

const HOME = "file:///embedded/";

async function importModule(payload: string | undefined) {
  const source = await gunzip(payload).text();
  try {
    return await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  } catch {
    // WebKit refuses the blob: URL. Firefox would take seconds longer over this one.
    return await import(`data:text/javascript,${encodeURIComponent(source)}`);
  }
}

export async function boot(
  payloads: Record<string, string>,
  mark: (phase: string) => void,
): Promise<PyodideAPI> {
  const files: Record<string, Response> = {
    [`${HOME}pyodide.asm.wasm`]: gunzip(payloads.wasm, "application/wasm"),
    [`${HOME}python_stdlib.zip`]: gunzip(payloads.library),
  };
  Object.assign(self, { fetch: async (url: URL) => files[String(url)] ?? Response.error() });
  // Pyodide only logs a failure to start its WebAssembly, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  const failure = new Promise<never>((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = instantiate(source, imports);
      started.then(() => mark("WebAssembly unpacked and compiled"), reject);
      return started;
    };
  });
  const [loader, module] = await Promise.all([payloads.loader, payloads.module].map(importModule));
  mark("Pyodide's scripts imported");
  const loading = (loader.loadPyodide as typeof loadPyodide)({
    indexURL: HOME,
    createPyodideModule: module.default,
    lockFileContents: JSON.stringify({ info: LOCK_INFO, packages: {} }),
  });
  const pyodide = await Promise.race([loading, failure]);
  mark("Python started");
  pyodide.pyimport("youden.packs").install((name: string) => {
    const pack = payloads[`pack:${name}`];
    delete payloads[`pack:${name}`];
    return pack && decode(pack);
  });
  return pyodide;
}
