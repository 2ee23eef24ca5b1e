export function mountReading(_root: HTMLElement, _signal: AbortSignal): void {}
