/** The worker that holds Python. The page ends it to stop a run. */

import { MEMORY_LIMIT } from "./engine.ts";
import { type Interpreter, startInterpreter } from "./interpreter.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { Store } from "./store.ts";

const post = (message: FromWorker) => postMessage(message);

let store: Store;
let python: Interpreter;
let prefetched: Promise<unknown>;
let handedOver: Set<string>;

async function start({ manifest: url, root, kept, files }: ToWorker & { type: "start" }): Promise<void> {
  handedOver = new Set(kept.keys());
  store = new Store(url, root, kept, {
    progress: () => post({ type: "progress" }),
    blocked: (isBlocked) => post({ type: isBlocked ? "blocked" : "running" }),
  });
  const manifest = await store.manifest();
  prefetched = store.prefetch(files);
  python = await startInterpreter(manifest, store, store.loadArchives());
  handOver();
  post({ type: "ready", warm: manifest.warm });
}

async function run({ request, files }: ToWorker & { type: "run" }): Promise<void> {
  await prefetched;
  await store.prefetch(files);
  post({ type: "running" });
  const response = python.handle(request, (event) => post({ type: "event", event }));
  // Python saw only an OSError, and may be left with half of a package imported.
  if (store.failure) return post({ type: "failure", reason: "load", detail: store.failure });
  // WebAssembly never gives memory back.
  post({ type: "response", response, spent: python.memorySize() > MEMORY_LIMIT / 2 });
  handOver();
  void store.save();
}

/** Gives the page the files that it lacks, so that the next worker starts without the network. */
function handOver(): void {
  const kept = new Map([...store.kept].filter(([url]) => !handedOver.has(url)));
  for (const url of kept.keys()) handedOver.add(url);
  if (kept.size > 0) post({ type: "kept", kept });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  (data.type === "start" ? start(data) : run(data)).catch((error) =>
    post({ type: "failure", reason: data.type === "start" ? "load" : "crash", detail: String(error) })
  );
});
