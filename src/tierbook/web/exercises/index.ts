export function mountExercises(root: HTMLElement, signal: AbortSignal): void {
  if (!root.querySelector(".tb-exercise, .tb-cell")) return;
  import("./mount.ts").then(({ mount }) => signal.aborted || mount(root, signal));
}
