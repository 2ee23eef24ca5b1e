/** What the page and its worker say to each other. Requests, events and responses are JSON text. */

import type { Kept } from "./store.ts";

export type FailureReason = "stopped" | "timeout" | "load" | "crash";

export type ToWorker =
  | { type: "start"; manifest: string; root: string; kept: Kept; files: string[] }
  | { type: "run"; request: string; files: string[] };

export type FromWorker =
  | { type: "progress" }
  | { type: "ready"; warm: string[] }
  | { type: "kept"; kept: Kept }
  | { type: "running" }
  | { type: "blocked" }
  | { type: "event"; event: string }
  /** `spent`: this worker should make way for a new one. */
  | { type: "response"; response: string; spent: boolean }
  | { type: "failure"; reason: "load" | "crash"; detail: string };
