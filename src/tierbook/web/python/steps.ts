/**
 * A lab's state is that of its steps, run in order: its setup, then its cells. Python's whole state is saved after a
 * slow step, and put back before a request, so a cell can never see what a later or an older one did.
 */

import type { Checkpoint } from "./checkpoint.ts";
import type { Interpreter } from "./interpreter.ts";

export interface Order {
  request: string;
  /** The requests that must have run before it, and no others. */
  steps: string[];
  /** Whether later requests may have this one among their steps. */
  isStep: boolean;
}

interface Saved {
  path: string[];
  checkpoint: Checkpoint;
}

/** Steps that take less than this together are run again, which is quicker than saving. */
const WORTH_SAVING_MS = 80;
const MOST_BYTES = 2 ** 28;

export class Steps {
  /** Most recently used last. The first has no steps. */
  #saved: Saved[] = [];
  /** The steps behind Python's present state, or null after any other request in a lab. */
  #path: string[] | null = [];
  #base?: Checkpoint;
  #unsavedMs = 0;
  #usedJavaScript = false; // at the first checkpoint

  constructor(private readonly python: Interpreter) {}

  get cannotGoBack(): boolean {
    return this.#saved.length > 0 && this.#usedJavaScript !== this.python.usesJavaScript();
  }

  /** `begin` is called before each step, and before the request. A step that `halts` gives `{halted}`, its index. */
  handle({ request, steps, isStep }: Order, begin: () => void, emit: (event: string) => void): string {
    const done = this.#goTowards(steps);
    for (const [index, step] of steps.entries()) {
      if (index < done) continue;
      begin();
      const response = this.#take(step, () => {});
      if (!this.#path) return "error" in JSON.parse(response) ? response : JSON.stringify({ halted: index });
    }
    begin();
    if (isStep) return this.#take(request, emit);
    if (steps.length) this.#path = null;
    return this.python.handle(request, emit);
  }

  /** Gives how many of the steps are done. */
  #goTowards(steps: string[]): number {
    if (steps.length && !this.#saved.length) {
      this.#usedJavaScript = this.python.usesJavaScript();
      this.#save();
    }
    const isOnTheWay = (path: string[]) =>
      path.length <= steps.length && path.every((step, at) => step === steps[at]);
    const [first, ...others] = this.#saved;
    const useful = others.filter(({ path }) => isOnTheWay(path)).sort((a, b) =>
      a.path.length - b.path.length
    );
    if (first) this.#saved = [first, ...others.filter((each) => !useful.includes(each)), ...useful];
    const best = useful.at(-1) ?? first;
    if (!this.#path || !isOnTheWay(this.#path) || this.#path.length < best?.path.length) {
      best.checkpoint.restore();
      [this.#path, this.#base, this.#unsavedMs] = [best.path, best.checkpoint, 0];
    }
    return this.#path.length;
  }

  #take(step: string, emit: (event: string) => void): string {
    const [path, started] = [[...this.#path!, step], performance.now()];
    this.#path = null;
    const response = this.python.handle(step, emit);
    const { error, halts } = JSON.parse(response);
    if (error || halts) return response;
    this.#path = path;
    this.#unsavedMs += performance.now() - started;
    if (this.#unsavedMs >= WORTH_SAVING_MS) this.#save();
    return response;
  }

  #save(): void {
    const path = this.#path!;
    this.#base = this.python.checkpoint(this.#base);
    this.#unsavedMs = 0;
    const isReplaced = (old: string[]) =>
      old.length === path.length && old.every((step, at) => step === path[at]);
    this.#saved = [...this.#saved.filter((old) => !isReplaced(old.path)), { path, checkpoint: this.#base }];
    while (this.#saved.length > 2 && this.#bytes() > MOST_BYTES) this.#saved.splice(1, 1);
  }

  #bytes(): number {
    const blocks = new Set(this.#saved.flatMap(({ checkpoint }) => checkpoint.blocks));
    return [...blocks].reduce((sum, block) => sum + block.byteLength, 0);
  }
}
