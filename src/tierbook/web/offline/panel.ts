/** The inside of "Read offline": the size, the buttons, and how the copy stands. */

import { button, make } from "../dom.ts";
import { say } from "../site.ts";
import { RETURN } from "./copy.ts";
import { refresh, remove, save, state, watch } from "./keeper.ts";

export function fillPanel(panel: HTMLDetailsElement, signal: AbortSignal): void {
  const status = make("p", { role: "status" });
  const bar = make("progress", { ariaLabel: say("offline.saving") });
  let isLeaving = false;
  const saveButton = button("", async () => {
    isLeaving = !state.saved;
    await save();
    // This page came from the host, perhaps before the version that was saved. Loading it again settles that.
    isLeaving &&= Boolean(state.saved) && !signal.aborted;
    if (isLeaving) reloadToPanel();
  });
  const removeButton = button("", async () => {
    await remove();
    if (state.reading) reloadToPanel();
  });
  saveButton.classList.add("tb-button--primary");
  panel.append(status, bar, make("div", { className: "tb-controls" }, saveButton, removeButton));

  const show = () => {
    const { saved, latest, progress, isWanted, failure } = state;
    if (isLeaving && saved) return;
    const hadFocus = panel.contains(document.activeElement);
    const isBusy = progress !== undefined;
    setText(status, describe());
    bar.hidden = !isBusy;
    bar.value = progress ?? 0;
    const label = saved ? "offline.update" : "offline.save";
    setText(saveButton, say(label, { size: sizeOf(latest?.size ?? 0) }));
    saveButton.hidden = isBusy || !latest || latest.version === saved?.version || failure === "withdrawn";
    setText(removeButton, say(saved ? "offline.remove" : "offline.cancel"));
    removeButton.hidden = !isWanted;
    if (hadFocus && !document.activeElement?.matches("summary, button:not([hidden])")) focusOn(panel);
  };
  watch(show, signal);
  show();
  panel.addEventListener("toggle", () => panel.open && refresh());
  refresh();
}

function reloadToPanel(): void {
  sessionStorage.setItem(RETURN, "yes");
  location.reload();
}

function focusOn(panel: HTMLElement): void {
  panel.querySelector("summary")!.focus();
}

function describe(): string {
  const { saved, latest, progress, failure } = state;
  if (progress !== undefined) return say(saved ? "offline.updating" : "offline.saving");
  const isBehind = saved && latest && latest.version !== saved.version;
  if (saved && !isBehind && (!failure || failure === "network")) {
    return say("offline.saved", { size: sizeOf(saved.size) });
  }
  if (isBehind || (saved && failure === "withdrawn")) return describeOutdated();
  if (failure) return say(`offline.failure.${failure}`);
  return latest ? say("offline.offer", { size: sizeOf(latest.size) }) : "";
}

export function describeOutdated(): string {
  if (state.failure === "withdrawn") return say("offline.withdrawn");
  return [say("offline.outdated"), ...state.failure ? [say(`offline.failure.${state.failure}`)] : []].join(
    " ",
  );
}

/** Writing the same words again would have a screen reader repeat them. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function sizeOf(bytes: number): string {
  const megabytes = Math.max(0.1, bytes / 1e6);
  const digits = { maximumFractionDigits: megabytes < 10 ? 1 : 0 };
  return say("offline.megabytes", {
    number: megabytes.toLocaleString(document.documentElement.lang || undefined, digits),
  });
}
