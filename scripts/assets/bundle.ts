/** Bundles the page's code: `bundle.ts SOURCE OUT`. Every file's name changes with its content. */

import { build, type Plugin, stop } from "esbuild";

const [source, outdir] = Deno.args;

const absent: Plugin = {
  name: "absent",
  setup(bundler) {
    bundler.onResolve(
      { filter: /^\.\/\w+\/index\.(ts|css)$/ },
      ({ path, resolveDir }) =>
        Deno.stat(`${resolveDir}/${path}`).then(() => undefined, () => ({ path, namespace: "absent" })),
    );
    bundler.onLoad({ filter: /./, namespace: "absent" }, ({ path }) => {
      const name = path.split("/")[1];
      if (path.endsWith(".css")) return { contents: "", loader: "css" };
      return { contents: `export function mount${name[0].toUpperCase()}${name.slice(1)}() {}` };
    });
  },
};

await build({
  entryPoints: [`${source}/main.ts`, `${source}/main.css`],
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome110", "firefox115", "safari16.4"],
  entryNames: "[name]-[hash]",
  chunkNames: "chunk-[hash]",
  loader: { ".woff2": "file", ".svg": "dataurl" },
  plugins: [absent],
}).catch(() => Deno.exit(1)); // esbuild has printed the errors.
await stop();
