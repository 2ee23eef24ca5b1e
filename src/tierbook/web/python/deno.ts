/** Makes Deno look to Emscripten like a browser's worker, so that Python behaves as it does for readers. */
export function poseAsWorker(): void {
  for (const [name, value] of Object.entries({ process: undefined, WorkerGlobalScope: Object })) {
    Object.defineProperty(globalThis, name, { value });
  }
}

/** With no clock and no chance, two snapshots are the same bytes. */
export function freezeClockAndChance(): void {
  Date.now = performance.now = () => 0;
  crypto.getRandomValues = (array) => array;
}
