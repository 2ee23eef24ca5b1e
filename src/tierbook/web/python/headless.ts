/**
 * The readers' Python under Deno, for `runtime/headless.py`: `headless.js FOLDER MANIFEST`.
 * It says `ready`, then answers each line of its input with one line.
 */

import { createInterface } from "node:readline";
import { stdin } from "node:process";
import { poseAsWorker } from "./deno.ts";
import { startInterpreter } from "./interpreter.ts";
import { gunzip } from "./restore.ts";

const [folder, manifestFile] = Deno.args;
/** Where each of the site's files is on this machine. */
const paths: Record<"assets" | "data", Record<string, string>> = JSON.parse(
  Deno.readTextFileSync(`${folder}/paths.json`),
);
const archives = new Map<string, Uint8Array>();
const bytes = async (file: string) => gunzip((await Deno.open(paths.assets[file])).readable);

poseAsWorker();
const python = await startInterpreter(JSON.parse(new TextDecoder().decode(await bytes(manifestFile))), {
  bytes,
  code: async (file) => WebAssembly.compile(await bytes(file)),
  archive({ file }) {
    if (!archives.has(file)) archives.set(file, Deno.readFileSync(paths.assets[file]));
    return archives.get(file)!;
  },
  data: (path) => Deno.readFileSync(paths.data[path]),
});
const reply = console.log;
console.log = console.error; // Nothing else may write among the replies.
reply("ready");
for await (const request of createInterface({ input: stdin })) reply("%s", python.handle(request, () => {}));
Deno.exit(); // Pyodide leaves a message channel open.
