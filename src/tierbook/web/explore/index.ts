export function mountExplore(_root: HTMLElement, _signal: AbortSignal): void {}
