/** Editable code that is checked too. */

import type { Verdict } from "../../progress/format.ts";
import { PythonFailure } from "../../python/client.ts";
import { say } from "../../site.ts";
import { Cell, type Ran } from "../cell.ts";
import type { Request } from "../python-part.ts";
import { make } from "../../dom.ts";

interface Failure {
  test: string;
  message: string;
  values: [string, string][];
  /** The check's variables that the reader's functions changed in place. */
  changed: string[];
  /** Where the check raised an error instead of failing an assert. */
  raised?: string;
  missing?: string | null;
}

interface Graded extends Ran {
  verdict: Verdict;
  failures: Failure[];
}

export class Program extends Cell {
  override readonly isGraded = true;

  protected override act(action: string): void {
    if (action !== "check") return super.act(action);
    this.whileRunning(action, async (signal) => {
      const { verdict, failures } = await this.execute<Graded>(this.withCode(), signal);
      if (verdict === "correct") {
        this.feedback.show(verdict, `${say("exercise.right")} ${say("program.passed")}`);
      } else if (verdict === "incorrect") {
        const count = failures.length;
        const tally = say(count === 1 ? "program.failed_one" : "program.failed_many", { count });
        this.feedback.show(verdict, `${say("exercise.wrong")} ${tally}`, failures.map(describe));
      }
      this.judged(verdict);
    });
  }

  /** The build lists the earlier parts, and the reader supplies their code. */
  protected override withCode(): Request {
    const programs = this.exercise.parts.filter((part) => part instanceof Program);
    const earlier = (this.request.earlier as object[] ?? []).map((part, at) => ({
      ...part,
      source: programs[at].source,
    }));
    return { ...super.withCode(), earlier };
  }

  /** Code that runs out of time or kills Python has been tried. A failed download or Stop says nothing of it. */
  protected override failed(error: unknown, action: string): void {
    super.failed(error, action);
    const isCodesFault = error instanceof PythonFailure && ["timeout", "crash"].includes(error.reason);
    if (action === "check" && isCodesFault) this.judged("error");
  }
}

function describe({ test, message, values, changed, raised, missing }: Failure): HTMLElement {
  const code = (text: string) => make("code", {}, text);
  const detail = (...content: (Node | string)[]) =>
    make("p", { className: "tb-failure__detail" }, ...content);
  const cause = missing ? say("program.missing", { name: missing }) : raised && say("program.unusable");
  const words = [message, cause, changed.length && say("program.changed", { names: changed.join(", ") })]
    .filter(Boolean).join(" ");
  return make(
    "div",
    { className: "tb-failure" },
    words && make("p", { className: "tb-failure__message" }, words),
    detail(`${say("program.test")} `, code(test)),
    ...values.map(([text, value]) => detail(code(text), ` ${say("program.value")} `, code(value))),
    raised && !missing ? detail(code(raised)) : "",
  );
}
