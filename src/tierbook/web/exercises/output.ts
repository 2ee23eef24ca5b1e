/** What a program prints and plots, and the line on which it asks for input. */

import { PythonFailure } from "../python/client.ts";
import { say } from "../site.ts";
import { make, printed } from "./dom.ts";

export interface Printing {
  output: string;
  cut: boolean;
}

export interface Shown extends Printing {
  /** Markup, made by the plotting API. */
  plots: string[];
}

export class Output {
  private readonly built: Node[];
  private text = new Text();

  constructor(private readonly element: HTMLElement) {
    this.built = [...element.childNodes];
  }

  clear(): void {
    this.element.replaceChildren();
    this.text = new Text();
  }

  /** Go back to the build's output. */
  restore(): void {
    this.element.replaceChildren(...this.built);
  }

  print({ output, cut }: Printing): void {
    this.text.appendData(output);
    if (output && !this.text.isConnected) this.element.append(printed(this.text));
    if (cut) this.element.append(make("p", { className: "tb-output__notice" }, say("output.cut")));
  }

  show(shown: Shown): void {
    this.clear();
    this.print(shown);
    this.element.insertAdjacentHTML("beforeend", shown.plots.join(""));
  }

  input(prompt: string, signal: AbortSignal): Promise<string> {
    const field = make("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    const label = make(
      "label",
      { className: "tb-field" },
      make("samp", {}, prompt.trim() || say("output.input")),
      field,
    );
    const send = make("button", { className: "tb-button" }, say("output.send"));
    const form = make("form", { className: "tb-output__input" }, label, send);
    this.element.append(form);
    this.element.querySelector(".tb-printed")?.scrollTo(0, Number.MAX_SAFE_INTEGER);
    field.focus();
    return new Promise<string>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(new PythonFailure("stopped")));
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        resolve(field.value);
      });
    }).finally(() => form.remove());
  }
}
