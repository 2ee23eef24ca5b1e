/**
 * A layer of the snapshot is what importing a package changed in Python's memory. Its libraries are linked first,
 * which gives the same bytes wherever it is done, and its image is the exclusive or of memory before and after.
 */

import { type Engine, linkExtension } from "./engine.ts";
import type { Layer, Manifest } from "./manifest.ts";

/** The names of the layers up to `last`, lowest first. */
export function chain(last: string): string[] {
  const packages = last.split(" ").filter(Boolean);
  return packages.map((_, index) => packages.slice(0, index + 1).join(" "));
}

/** Those that have an image. The modules of the rest are imported at each start. */
export function madeLayers(manifest: Manifest, last: string): Required<Layer>[] {
  return chain(last).map((name) => manifest.layers[name]).filter((layer) => layer.image) as Required<Layer>[];
}

export function compileLibraries(
  layer: Required<Layer>,
  code: Uint8Array<ArrayBuffer>,
): Promise<[string, WebAssembly.Module][]> {
  let end = 0;
  return Promise.all(
    Object.entries(layer.libraries).map(async ([path, length]) =>
      [path, await WebAssembly.compile(code.subarray(end, end += length))] as [string, WebAssembly.Module]
    ),
  );
}

export function linkLibraries(engine: Engine, libraries: [string, WebAssembly.Module][]): void {
  // Emscripten reuses a slot if it finds the same function object there, and only WebKit never does.
  Object.defineProperty(engine.wasmTable, "get", { value: () => null, configurable: true });
  try {
    for (const [path, code] of libraries) {
      const exports = linkExtension(engine, path, code, { allowUndefined: true });
      // Two modules of one name share a symbol, and the second would take its slot only on import.
      for (const name in exports) if (name.startsWith("PyInit_")) engine.addFunction(exports[name]);
    }
    engine.reportUndefinedSymbols();
  } finally {
    delete (engine.wasmTable as Partial<WebAssembly.Table>).get;
  }
  clearStack(engine);
}

/** What calls have left on the stack holds files' dates, which differ from one start to the next. */
export function clearStack(engine: Engine): void {
  engine.HEAPU8.fill(0, engine._emscripten_stack_get_end(), engine.stackSave());
}

export function applyLayer(engine: Engine, layer: Required<Layer>, image: Uint8Array): void {
  const [memory, changes] = [engine.HEAP32, new Int32Array(image.buffer, image.byteOffset, image.length / 4)];
  let read = 0;
  for (const [start, length] of layer.spans) {
    for (let word = start / 4, end = word + length / 4; word < end; word++) memory[word] ^= changes[read++];
  }
  if (engine.wasmTable.length !== layer.table || checksum(engine) !== layer.checksum) {
    throw new Error(`The layer ${layer.image} does not fit`);
  }
}

export function checksum(engine: Engine): number {
  const memory = engine.HEAP32;
  let sum = 0;
  for (let word = 0, end = engine._sbrk(0) >>> 2; word < end; word++) sum = sum + memory[word] | 0;
  return sum;
}
