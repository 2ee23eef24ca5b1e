/** Calls into Python through its C interface, with text in and text out. */

import type { Engine } from "./engine.ts";

/** Holds Python's lock while `work` runs. */
export function withPython<T>(engine: Engine, work: () => T): T {
  const state = engine._PyGILState_Ensure();
  const result = work();
  engine._PyGILState_Release(state);
  return result;
}

/** Gives `module.name(text)`. It throws if Python raises or dies. */
export function call(engine: Engine, module: string, name: string, text = ""): string {
  const made = (object: number): number => {
    if (object) return object;
    engine._PyErr_Print();
    throw new Error(`${module}.${name} failed`);
  };
  return withPython(engine, () => {
    const strings = [module, name, text].map((string) => engine.stringToNewUTF8(string));
    const imported = made(engine._PyImport_ImportModule(strings[0]));
    const callable = made(engine._PyObject_GetAttrString(imported, strings[1]));
    const argument = made(engine._PyUnicode_FromString(strings[2]));
    const result = made(engine._PyObject_CallOneArg(callable, argument));
    const reply = engine.UTF8ToString(made(engine._PyUnicode_AsUTF8(result)));
    strings.forEach((string) => engine._free(string));
    [imported, callable, argument, result].forEach((object) => engine._Py_DecRef(object));
    return reply;
  });
}

/** Makes a file that passes each write to `receive`, at once: Python's way to call out. */
export function listen(engine: Engine, path: string, receive: (text: string) => void): void {
  const decoder = new TextDecoder();
  const node = engine.FS.create(path);
  node.stream_ops = {
    ...node.stream_ops,
    write(_stream: unknown, memory: Int8Array, start: number, length: number) {
      receive(decoder.decode(memory.subarray(start, start + length)));
      return length;
    },
  };
}
