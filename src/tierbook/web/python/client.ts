/** The only way to Python. */

export type FailureReason = "stopped" | "timeout" | "load" | "crash";

export class PythonFailure extends Error {
  constructor(readonly reason: FailureReason, detail = "") {
    super(detail || reason);
  }
}

export interface RunOptions<Event> {
  signal?: AbortSignal;
  onEvent?(event: Event): void;
  onPhase?(phase: "loading" | "running"): void;
  /** In seconds, counted from "running". */
  timeLimit?: number;
}

export function warmWhenNear(_element: Element, _signal: AbortSignal): void {}

export function run<T, Event = Record<string, unknown>>(
  _request: { action: string; [key: string]: unknown },
  _options: RunOptions<Event> = {},
): Promise<T> {
  return Promise.reject(new PythonFailure("load"));
}
