/** What every part shares: its buttons, hints and solution, and its stored answer. */

import { setAside, type Verdict, type Work } from "../progress/format.ts";
import { say } from "../site.ts";
import { button, make, printed } from "./dom.ts";
import type { Exercise } from "./exercise.ts";
import { Feedback } from "./feedback.ts";

export abstract class Part {
  readonly feedback: Feedback;
  readonly isGraded: boolean = true;
  protected readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly hints: HTMLDetailsElement[];
  private readonly drafts = make("details", { className: "tb-drafts" });
  /** The stored work that the page last showed. */
  private shown?: Work;

  constructor(readonly element: HTMLElement, readonly key: string, protected readonly exercise: Exercise) {
    this.feedback = new Feedback(this.child(".tb-feedback")!);
    this.hints = [...element.querySelectorAll<HTMLDetailsElement>(":scope > .tb-hint")];
    for (const control of this.child(".tb-controls")!.querySelectorAll("button")) {
      this.buttons.set(control.dataset.tbAction!, control);
      control.addEventListener("click", () => this.press(control.dataset.tbAction!));
      control.disabled = false;
    }
  }

  /** The reader's answer as text, or undefined while it is as the page gave it. */
  protected abstract get answer(): string | undefined;
  protected abstract set answer(text: string | undefined);

  get isBusy(): boolean {
    return false;
  }

  get work(): Work {
    return this.exercise.work(this.key);
  }

  /** A verdict on an earlier version of the exercise no longer holds. */
  get verdict(): Verdict | undefined {
    const { verdict, revision } = this.work;
    return revision === this.element.dataset.tbRevision ? verdict : undefined;
  }

  /** `isReached` says whether every graded part before this one has been tried. */
  show(_isReached: boolean): void {
    const { work, shown } = this;
    this.shown = work;
    if (!shown && this.answer !== undefined && work.answer === undefined) this.edited(); // Typed before mounting.
    else if (work.answer !== shown?.answer) this.answer = work.answer;
    if (work.checked !== shown?.checked && !this.isBusy) {
      if (this.verdict) this.feedback.show(this.verdict, say(`exercise.was_${this.verdict}`));
      else this.feedback.clear();
    }
    if (JSON.stringify(work.others) !== JSON.stringify(shown?.others)) this.showDrafts(work.others ?? []);
    this.hints.forEach((hint, index) => reveal(hint, index < (work.hints ?? 0)));
    reveal(this.child(".tb-solution"), !!work.revealed);
    this.buttons.get("hint")?.setAttribute("aria-disabled", `${(work.hints ?? 0) >= this.hints.length}`);
    this.offer("solution", this.offersSolution(work));
    this.offer("reset", this.offersReset(work));
  }

  protected offersSolution(work: Work): boolean {
    return !!work.attempted && !work.revealed;
  }

  protected offersReset(work: Work): boolean {
    return !!work.attempted;
  }

  protected press(action: string): void {
    const control = this.buttons.get(action);
    if (!control || control.ariaDisabled === "true") return;
    this.exercise.attend(this);
    this.act(action);
  }

  protected act(action: string): void {
    if (action === "hint") {
      const opened = this.work.hints ?? 0;
      this.save({ hints: opened + 1 });
      bringToReader(this.hints[opened]);
    } else if (action === "solution") {
      this.feedback.returnNotes();
      this.save({ revealed: true });
      bringToReader(this.child(".tb-solution"));
    } else if (action === "reset") {
      this.answer = undefined;
      this.feedback.clear();
      const fresh = { verdict: undefined, checked: undefined, attempted: false, revealed: false, hints: 0 };
      this.edited(fresh);
    }
  }

  /** Store the answer as it now stands. */
  protected edited(change: Work = {}): void {
    const { work, answer } = this;
    // Another tab may have stored an answer that this one has not yet shown.
    const unseen = work.answer === this.shown?.answer ? undefined : work.answer;
    this.save({ answer, time: Date.now(), others: setAside({ ...work, answer }, unseen), ...change });
  }

  protected judged(verdict: Verdict, change: Work = {}): void {
    const passed = this.work.passed || verdict === "correct";
    const revision = this.element.dataset.tbRevision;
    if (verdict === "correct" && this.element.querySelector(".tb-afterword")) change.revealed = true;
    this.edited({ verdict, checked: Date.now(), revision, attempted: true, passed, ...change });
  }

  protected save(change: Work): void {
    // The page shows this answer and verdict already.
    const { answer, checked } = { ...this.shown, ...change };
    this.shown = { ...this.shown, answer, checked };
    this.exercise.save(this.key, change);
  }

  protected child<Found extends HTMLElement>(selector: string): Found | null {
    return this.element.querySelector<Found>(`:scope > ${selector}`);
  }

  protected offer(action: string, isOffered: boolean): void {
    const control = this.buttons.get(action);
    if (!control) return;
    if (!isOffered && control === document.activeElement) [...this.buttons.values()][0].focus();
    control.hidden = !isOffered;
  }

  /** A stored answer as the reader would know it. */
  protected describe(answer: string): string {
    return answer;
  }

  private showDrafts(others: string[]): void {
    if (!others.length) return this.drafts.remove();
    const use = (other: string) => {
      const others = setAside({ ...this.work, answer: other }, this.answer);
      this.answer = other;
      this.edited({ others });
      this.drafts.querySelector("summary")?.focus();
    };
    this.drafts.replaceChildren(
      make("summary", {}, say("exercise.other_drafts")),
      ...others.flatMap((other) => [
        printed(this.describe(other)),
        button(say("exercise.use_draft"), () => use(other)),
      ]),
    );
    this.element.append(this.drafts);
  }
}

function reveal(details: HTMLDetailsElement | null, isShown: boolean): void {
  if (details) details.open = details.toggleAttribute("data-shown", isShown);
}

/** Focus is what makes a screen reader read it out. */
function bringToReader(element: HTMLElement | null): void {
  element?.setAttribute("tabindex", "-1");
  element?.focus();
}
