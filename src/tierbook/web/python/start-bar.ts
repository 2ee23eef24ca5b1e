/** The bar that shows how much of Python has arrived, wherever a reader is waiting for it. */

import { make } from "../dom.ts";
import { say } from "../site.ts";
import type { Arrival } from "./store.ts";

const CLASS = "tb-start-bar";
let latest: Arrival | undefined;

export function startBar(): HTMLElement {
  const holder = make(
    "span",
    { className: CLASS },
    make("progress", { ariaLabel: say("running.progress") }),
    make("small"),
  );
  fill(holder);
  return holder;
}

/** With no arrival, a bar shows only that something is under way. */
export function showArrived(arrival?: Arrival): void {
  latest = arrival;
  document.querySelectorAll(`.${CLASS}`).forEach(fill);
}

function fill(holder: Element): void {
  const [bar, label] = [holder.querySelector("progress")!, holder.querySelector("small")!];
  if (latest?.share) bar.value = latest.share;
  else bar.removeAttribute("value");
  const size = say("offline.megabytes", { number: Math.max(0.1, (latest?.size ?? 0) / 1e6).toFixed(1) });
  const text = latest?.packages.length
    ? say("running.packages", { packages: latest.packages.join(", "), size })
    : "";
  if (label.textContent !== text) label.textContent = text; // A screen reader would repeat it.
}
