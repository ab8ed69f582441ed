// What the watch socket sends.

import type { View } from "../types";

export interface LiveTable {
  game: string;
  name: string;
  suits: number;
  view: View;
}

export interface Live {
  type: "live";
  html: string;
  /** The best first. */
  tables: LiveTable[];
}
