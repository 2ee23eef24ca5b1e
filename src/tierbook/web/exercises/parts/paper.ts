import type { Work } from "../../progress/format.ts";
import { say } from "../../site.ts";
import { Part } from "../part.ts";

const DONE = "done";

export class Paper extends Part {
  override readonly isGraded = false;
  protected answer: string | undefined;

  override show(isReached: boolean): void {
    super.show(isReached);
    const isDone = this.answer === DONE;
    this.buttons.get("done")!.ariaDisabled = `${isDone}`;
    if (isDone && !this.feedback.element.textContent) this.feedback.show("plain", say("paper.done"));
  }

  protected override offersSolution(work: Work): boolean {
    return !work.revealed;
  }

  protected override act(action: string): void {
    if (action !== "done") return super.act(action);
    this.answer = DONE;
    this.feedback.show("plain", say("paper.done"));
    this.edited({ attempted: true, passed: true });
  }
}
