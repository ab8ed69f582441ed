// What the event socket says.

export interface Line {
  name: string;
  points: number;
  place: number;
}

export interface EventNews {
  type: "event";
  phase: "lobby" | "round" | "break" | "over";
  round: number;
  rounds: number;
  race: string | null;
  standings: Line[];
  gains: number[];
  playing: number;
  held: boolean;
  replay: { name: string; place: number; game: string } | null;
  plan: string;
  you: string | null;
  status: "in" | "left" | "removed" | null;
  line: number | null;
  entrants: number[] | null;
  next_ms: number | null;
}
