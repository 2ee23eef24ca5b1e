/** Bundles the page's code: `bundle.ts SOURCE OUT`. Every file's name changes with its content. */

import { build, type BuildOptions, stop } from "esbuild";

const [source, out] = Deno.args;

const shared: BuildOptions = {
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome110", "firefox115", "safari16.4"],
  entryNames: "[name]-[hash]",
  chunkNames: "chunk-[hash]",
  outdir: `${out}/web`,
};

try {
  const worker = await build({ ...shared, entryPoints: [`${source}/python/worker.ts`], metafile: true });
  const [workerPath] = Object.keys(worker.metafile.outputs);
  await build({
    ...shared,
    entryPoints: [`${source}/main.ts`, `${source}/main.css`],
    splitting: true,
    define: { WORKER_FILE: JSON.stringify(workerPath.split("/").at(-1)) },
    loader: { ".woff2": "file", ".svg": "dataurl" },
  });
  await build({
    ...shared,
    entryPoints: [`${source}/python/headless.ts`],
    entryNames: "[name]",
    external: ["node:*"],
    outdir: out,
  });
} catch {
  Deno.exitCode = 1; // esbuild has printed the errors.
}
await stop();
