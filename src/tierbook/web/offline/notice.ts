/** Keeps a wanted copy up to date, and tells the reader whenever the page in view is not the latest. */

import { button, make } from "../exercises/dom.ts";
import { say } from "../site.ts";
import { refresh, remove, save, state, versionBeingRead, watch } from "./keeper.ts";
import { describeOutdated, setText } from "./panel.ts";

export function mountNotice(signal: AbortSignal): void {
  const text = make("p", { role: "status" });
  const reload = button(say("offline.reload"), () => location.reload());
  const update = button(say("offline.update"), save);
  const leave = button(say("offline.remove"), () => remove().then(() => location.reload()));
  const close = button(say("offline.close"), () => notice.remove()); // It comes back with the next page.
  const controls = make("div", { className: "tb-controls" }, reload, update, leave, close);
  const notice = make("aside", { className: "tb-offline-notice", ariaLabel: say("offline.title") });
  notice.append(text, controls);

  const show = () => {
    const { reading, saved, latest, progress, failure } = state;
    const isUpdating = progress !== undefined && latest?.version !== reading;
    const isBehind = failure === "withdrawn" || (latest && latest.version !== saved?.version);
    let words = "";
    if (reading && saved) {
      if (isUpdating) words = say("offline.updating");
      else if (isBehind) words = describeOutdated();
      else if (reading !== saved.version) words = say("offline.updated");
    }
    setText(text, words);
    controls.hidden = !words;
    reload.hidden = isUpdating || reading === saved?.version;
    leave.hidden = isUpdating || !isBehind;
    update.hidden = leave.hidden || failure === "withdrawn";
  };
  controls.hidden = true;
  document.body.append(notice);
  signal.addEventListener("abort", () => notice.remove());
  watch(show, signal);

  addEventListener("online", refresh, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  // A page that Back has brought out of the browser's memory may have lost its version meanwhile.
  addEventListener("pageshow", async ({ persisted }) => {
    if (persisted && state.reading && await versionBeingRead() !== state.reading) location.reload();
  }, { signal });
  refresh();
}
