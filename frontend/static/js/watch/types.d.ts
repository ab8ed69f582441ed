// What the watch socket sends.

import type { View } from "../types";

export interface LiveTable {
  game: string;
  name: string;
  suits: number;
  view: View;
}

export interface Replay {
  page: string;
  frames: string;
  name: string;
  suits: number;
  by_solver: boolean;
}

export interface Live {
  type: "live";
  html: string;
  /** The best first. */
  tables: LiveTable[];
  /** Only while there are no tables. */
  replays: Replay[];
}
