/** A running Python that answers the runner's requests, in a browser's worker or under Deno. */

import { DOCS } from "./engine.ts";
import { mountFiles, type Reader } from "./files.ts";
import type { Manifest } from "./manifest.ts";
import { type Parts, restore } from "./restore.ts";

export interface Interpreter {
  /** Takes and gives JSON. It throws only when Python has died. */
  handle(request: string, emit: (event: string) => void): string;
  memorySize(): number;
}

export async function startInterpreter(
  manifest: Manifest,
  source: Parts & Reader,
  filesReady?: Promise<unknown>,
): Promise<Interpreter> {
  const restoring = restore(manifest, source, (engine) => mountFiles(engine, manifest, source));
  const [{ engine, pyodide }] = await Promise.all([restoring, filesReady]);
  const bridge = pyodide.pyimport("tierbook.runner.bridge");
  bridge.wake();
  const handle = bridge.handle_json;
  return {
    handle(request, emit) {
      engine.FS.chdir(DOCS);
      return handle(request, emit);
    },
    memorySize: () => engine.HEAPU8.length,
  };
}
