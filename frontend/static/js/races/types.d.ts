// What the race socket says.

export interface Racer {
  seat: number;
  name: string;
  role: "member" | "guest" | "bot" | "recording";
  game: string | null;
  ready: boolean;
  online: boolean;
  status: "playing" | "won" | "lost";
  progress: number;
  runs: number;
  moves: number;
  time_ms: number | null;
  place: number | null;
  rating_change: number | null;
  lane: number;
  rank: number;
}

export interface Race {
  type: "race";
  phase: "lobby" | "countdown" | "running" | "over";
  you: string | null;
  seat: number | null;
  host: number | null;
  terms: string[] | null;
  /** Negative during the countdown. */
  clock_ms: number | null;
  limit_ms: number;
  /** Of a large field, only the leaders and those around the viewer. */
  racers: Racer[];
  count: number;
  playing: number;
  watchers: number;
  void: boolean;
  rematch: number;
  scored: number;
}

export interface News {
  kind: "end" | "run" | "own-run" | "time" | "passing" | "passed" | "lead";
  text: string;
}
