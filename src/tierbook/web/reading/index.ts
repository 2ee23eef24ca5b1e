import { mountEmbeds } from "./embeds.ts";
import { mountLevels } from "./levels.ts";
import { mountPreviews } from "./previews.ts";
import { mountPrinting } from "./printing.ts";

export function mountReading(root: HTMLElement, signal: AbortSignal): void {
  if (!root.querySelector(".tb-page")) return;
  mountEmbeds(root, signal);
  mountLevels(root, signal);
  mountPreviews(root, signal);
  mountPrinting(root, signal);
}
