import { Cell } from "./cell.ts";
import { Exercise } from "./exercise.ts";
import { Lab } from "./lab.ts";
import { LabCell } from "./lab-cell.ts";
import * as KINDS from "./parts/index.ts";

export function mount(root: HTMLElement, signal: AbortSignal): void {
  for (const element of root.querySelectorAll<HTMLElement>(".tb-exercise")) {
    const exercise = new Exercise(element.id, element, signal);
    for (const part of element.querySelectorAll<HTMLElement>(":scope > .tb-part")) {
      const Kind = KINDS[part.dataset.tbKind as keyof typeof KINDS];
      exercise.parts.push(new Kind(part, part.dataset.tbKey!, exercise));
    }
    exercise.show();
  }
  const lab = new Lab(root);
  const copies = new Map<string, number>();
  const cells = [...root.querySelectorAll<HTMLElement>(".tb-cell")];
  const ids = new Set(cells.map((element) => element.dataset.tbKey!));
  for (const [index, element] of cells.entries()) {
    // Cells without an id are named by their code, which two on a page may share.
    const id = element.dataset.tbKey!;
    copies.set(id, (copies.get(id) ?? 0) + 1);
    const exercise = new Exercise(id, element, signal);
    const key = `cell-${copies.get(id)}`;
    const cell = element.dataset.tbLab
      ? new LabCell(element, key, exercise, lab)
      : new Cell(element, key, exercise);
    exercise.parts.push(cell);
    if (!element.id) cell.recoverEdits(`${location.pathname} ${index + 1}`, ids);
    exercise.show();
  }
  lab.mount();
  goNearClosedTarget();
  addEventListener("hashchange", goNearClosedTarget, { signal });
}

/** A link back to a citation in a closed hint or answer leads to its exercise, and gives nothing away. */
function goNearClosedTarget(): void {
  const hash = location.hash.slice(1);
  const closed = document.querySelectorAll(".tb-reveal:not([data-shown]) [id]");
  const target = [...closed].find(({ id }) => id === hash || encodeURI(id) === hash);
  if (target) requestAnimationFrame(() => target.closest(".tb-exercise")!.scrollIntoView());
}
