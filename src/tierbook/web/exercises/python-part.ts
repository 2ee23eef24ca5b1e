/** A part that runs Python: waiting for it, stopping it, and saying why it failed. */

import { PythonFailure, run, type RunOptions, warmWhenNear } from "../python/client.ts";
import { say, site } from "../site.ts";
import { printed } from "./dom.ts";
import type { Exercise } from "./exercise.ts";
import { Part } from "./part.ts";

export interface Request {
  action: string;
  code: Record<string, string>;
  [option: string]: unknown;
}

export interface Words {
  key: string;
  values: Record<string, string>;
}

/** An exception in the author's code, as opposed to the reader's. */
class PageError extends Error {}

// A run that ends sooner than this needs no announcing.
const NOTICEABLE = 250;

export abstract class PythonPart extends Part {
  protected readonly request: Request;
  private stopper?: AbortController;

  constructor(element: HTMLElement, key: string, exercise: Exercise) {
    super(element, key, exercise);
    this.request = JSON.parse(element.dataset.tbRequest!);
    warmWhenNear(exercise.element, exercise.signal, this.rehearsal(this.request));
  }

  /** A request that loads all that a real one needs, and runs none of the reader's code. */
  protected abstract rehearsal(request: Request): Request;

  override get isBusy(): boolean {
    return !!this.stopper;
  }

  override show(isReached: boolean): void {
    super.show(isReached);
    this.offer("stop", this.isBusy);
    for (const action of ["check", "run", "reset"]) {
      this.buttons.get(action)?.setAttribute("aria-disabled", `${this.isBusy}`);
    }
  }

  protected override act(action: string): void {
    if (action === "stop") this.stopper?.abort();
    else super.act(action);
  }

  /** Do what the button `action` asks, as the running part. */
  protected async whileRunning(action: string, task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.stopper = new AbortController();
    this.feedback.clear();
    this.exercise.show();
    try {
      await task(AbortSignal.any([this.stopper.signal, this.exercise.signal]));
    } catch (error) {
      if (this.exercise.signal.aborted) return;
      this.showFailure(error, say(`button.${action}`));
      if (action === "check") this.judged("error");
    } finally {
      this.stopper = undefined;
      this.exercise.show();
    }
  }

  protected async ask<Reply, Event = never>(request: Request, options: RunOptions<Event>): Promise<Reply> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const onPhase = (phase: string) => {
      clearTimeout(timer);
      timer = setTimeout(() => this.feedback.show("busy", say(`running.${phase}`)), NOTICEABLE);
    };
    onPhase("running");
    try {
      type Failed = { error?: { type: string; message: string } };
      const reply = await run<Reply & Failed, Event>(request, { ...options, onPhase });
      if (reply.error) throw new PageError(`${reply.error.type}: ${reply.error.message}`);
      return reply;
    } finally {
      clearTimeout(timer);
    }
  }

  private showFailure(error: unknown, button: string): void {
    if (error instanceof PythonFailure) {
      const tone = error.reason === "stopped" ? "plain" : "error";
      this.feedback.show(tone, say(`running.${error.reason}`, { button, seconds: site.timeLimit }));
    } else {
      const detail = error instanceof PageError ? error.message : String(error);
      this.feedback.show("error", say("running.page", { button }), [printed(detail)]);
    }
  }
}
