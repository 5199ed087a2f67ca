// Bundles web/ into app.js and app.css, with meta.json to list what went in: node bundle.ts OUT VERSION
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";

const [outdir = "", version = ""] = process.argv.slice(2);
const common = {
  bundle: true,
  minify: true,
  legalComments: "none",
  target: ["chrome112", "firefox114", "safari16.4"],
} satisfies BuildOptions;

const lock = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
const worker = await build({
  ...common,
  entryPoints: ["web/runtime/worker.ts"],
  format: "esm",
  define: { LOCK_INFO: JSON.stringify(lock.info) },
  write: false,
});
const app = await build({
  ...common,
  entryPoints: { app: "web/main.tsx", "service-worker": "web/site/service-worker.ts" },
  outdir,
  loader: { ".csv": "text" },
  define: {
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text),
    VERSION: JSON.stringify(version),
  },
  metafile: true,
});
writeFileSync(join(outdir, "meta.json"), JSON.stringify(app.metafile));
