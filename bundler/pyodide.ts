// Runs one of the scripts in inside/ in Pyodide: node pyodide.ts SCRIPT /mount=folder …
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script = "", ...mounts] = process.argv.slice(2);
// A fixed hash seed keeps sets, and so compiled files, in one order.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const mount of mounts) {
  const split = mount.indexOf("=");
  pyodide.mountNodeFS(mount.slice(0, split), mount.slice(split + 1));
}
try {
  await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
