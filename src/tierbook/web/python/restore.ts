/** Brings Python back from the snapshot that the wheel carries: no start-up code runs, and NumPy is imported. */

import { type CreateEngine, type Engine, linkExtension, startEngine } from "./engine.ts";
import { copySpans, writeImage } from "./image.ts";
import type { Manifest } from "./manifest.ts";

/** Gives the gzipped files of the manifest, ready for use. */
export interface Parts {
  bytes(file: string): Promise<Uint8Array<ArrayBuffer>>;
  code(file: string, onArrival?: () => void): Promise<WebAssembly.Module>;
}

export async function restore(
  manifest: Manifest,
  parts: Parts,
  mount: (engine: Engine) => void,
): Promise<Engine> {
  const { snapshot } = manifest;
  const script = parts.bytes(manifest.script).then(importScript);
  let fetchImage = () => {};
  // The image comes last, so that the code is compiled and linked while it is on its way.
  const image = new Promise<void>((resolve) => fetchImage = resolve).then(() => parts.bytes(manifest.image));
  const interpreter = parts.code(manifest.interpreter, fetchImage).finally(fetchImage);
  const extensions = Object.entries(manifest.extensions).map(([path, file]) => ({
    path,
    code: parts.code(file),
  }));
  let statics: Uint8Array[] = [];

  async function prepare(engine: Engine): Promise<void> {
    mount(engine);
    // A browser without WebAssembly's garbage collection lacks one table entry: Python's call trampoline.
    if (engine.wasmTable.length < snapshot.table[0]) engine.wasmTable.grow(1);
    for (const { path, code } of extensions) linkExtension(engine, path, await code);
    if (engine.wasmTable.length !== snapshot.table[1]) throw new Error("The snapshot does not fit");
    if (snapshot.memorySize > engine.HEAPU8.length) engine.growMemory(snapshot.memorySize);
    statics = copySpans(engine.HEAPU8, snapshot.statics);
  }

  const starting = script.then((create) =>
    startEngine({ create, interpreter, makeSnapshot: false, prepare })
  );
  // Waiting on every part ends the start as soon as any of them fails.
  const [engine] = await Promise.all([starting, interpreter, image, ...extensions.map(({ code }) => code)]);
  writeImage(engine.HEAPU8, snapshot, await image, statics);
  for (const [handle, path] of Object.entries(snapshot.handles)) {
    engine.LDSO.loadedLibsByHandle[handle] = engine.LDSO.loadedLibsByName[path];
  }
  engine.runtimeKeepalivePush();
  return engine;
}

export async function importScript(source: Uint8Array<ArrayBuffer>): Promise<CreateEngine> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  try {
    return (await import(url)).default;
  } finally {
    URL.revokeObjectURL(url);
  }
}

export async function gunzip(stream: ReadableStream<BufferSource>): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(
    await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}
