/** All of Python's state between two requests: its memory, the libraries that it has linked, and its files. */

import type { Engine } from "./engine.ts";
import type { SavedFiles, Workspaces } from "./workspaces.ts";

const BLOCK_WORDS = 4096;
const ZEROS = new Int32Array(BLOCK_WORDS);

interface Links {
  /** The table only grows, so its size tells whether anything has been linked since. */
  table: number;
  records: object[];
}

export class Checkpoint {
  /** A block that is as it was in the checkpoint before is shared with it. */
  readonly blocks: Int32Array[] = [];
  readonly #links: Links;
  readonly #files: SavedFiles;

  constructor(private readonly engine: Engine, private readonly workspaces: Workspaces, before?: Checkpoint) {
    const memory = engine.HEAP32;
    for (let start = 0, end = engine._sbrk(0) >>> 2; start < end; start += BLOCK_WORDS) {
      const old = before?.blocks[this.blocks.length] ?? ZEROS;
      this.blocks.push(isSame(memory, start, old) ? old : memory.slice(start, start + BLOCK_WORDS));
    }
    const table = engine.wasmTable.length;
    this.#links = before && before.#links.table === table
      ? before.#links
      : { table, records: linkerRecords(engine).map((record) => ({ ...record })) };
    this.#files = workspaces.save();
  }

  /** A library that was linked later is forgotten, and is linked anew if it is imported again. */
  restore(): void {
    const { engine } = this;
    const memory = engine.HEAP32;
    memory.fill(0, this.blocks.length * BLOCK_WORDS, engine._sbrk(0) >>> 2);
    this.blocks.forEach((block, index) => memory.set(block, index * BLOCK_WORDS));
    if (engine.wasmTable.length !== this.#links.table) {
      linkerRecords(engine).forEach((record, index) => {
        const saved = this.#links.records[index];
        for (const name in record) if (!(name in saved)) delete record[name];
        Object.assign(record, saved);
      });
    }
    this.workspaces.restore(this.#files);
  }
}

function linkerRecords({ LDSO, GOT }: Engine): Record<string, unknown>[] {
  return [LDSO.loadedLibsByName, LDSO.loadedLibsByHandle, GOT];
}

function isSame(memory: Int32Array, start: number, block: Int32Array): boolean {
  for (let word = 0; word < BLOCK_WORDS; word++) if (memory[start + word] !== block[word]) return false;
  return true;
}
