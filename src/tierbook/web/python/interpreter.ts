/** A running Python that answers the runner's requests, in a browser's worker or under Deno. */

import { call, listen, withPython } from "./calls.ts";
import { DOCS } from "./engine.ts";
import { mountFiles, type Reader } from "./files.ts";
import type { Manifest } from "./manifest.ts";
import { type Parts, restore } from "./restore.ts";

const BRIDGE = "tierbook.runner.bridge";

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
  const [engine] = await Promise.all([restoring, filesReady]);
  let onEvent: (event: string) => void;
  listen(engine, "/dev/events", (event) => onEvent(event));
  listen(engine, "/dev/pyodide", () => withPython(engine, () => engine.API.finalizeBootstrap()));
  call(engine, BRIDGE, "wake", manifest.runner);
  return {
    handle(request, emit) {
      onEvent = emit;
      engine.FS.chdir(DOCS);
      return call(engine, BRIDGE, "handle_json", request);
    },
    memorySize: () => engine.HEAPU8.length,
  };
}
