// The shapes that the board draws and that the game socket speaks.

/** From, to, and how many cards. */
export type Shift = [number, number, number];
export type Move = Shift | "deal";

export interface Column {
  down: number;
  up: string[];
  /** How many of the last cards can move together. Without it, no card is shaded. */
  run?: number;
}

/** A diagram leaves out the stock and the runs, and may have any number of columns. */
export interface View {
  columns: Column[];
  stock?: number;
  runs?: string[];
}

export interface Point {
  x: number;
  y: number;
}

/** The last `count` cards of a column. */
export interface Tail {
  column: number;
  count: number;
}

export interface Clock {
  clock_ms: number;
  ticking: boolean;
  paused: boolean;
}

export interface State extends Required<View>, Clock {
  type: "state";
  seq: number;
  status: "playing" | "won" | "lost";
  columns: Required<Column>[];
  legal: Shift[];
  best: Shift[];
  can_deal: boolean;
  can_undo: boolean;
  can_redo: boolean;
  can_restart: boolean;
  can_finish: boolean;
  moves: number;
  undos: number;
  score: number;
}

export interface Rejected {
  type: "rejected";
  code: string;
  message: string;
  state: State | null;
  played: Move | string | null;
}

export interface Verdict {
  type: "verdict";
  seq: number;
  result: "winnable" | "lost" | "unknown";
  line: Move[] | null;
  back: number | null;
}

export type Message = { id?: number } & (
  | State
  | Rejected
  | Verdict
  | { type: "hint"; seq: number; move: Move | null; reason: string }
  | { type: "line"; seq: number; moves: Move[] | null }
  | { type: "outlook"; seq: number; dead_end: boolean }
  | { type: "audience"; count: number }
  | { type: "saving"; message: string }
  | { type: "pong" }
  | ({ type: "clock" } & Clock)
);

/** An action on its way to the server. */
export interface Request {
  action: Move | string;
  seq: number;
  /** The table that it was made on. */
  table: string;
  sendings: number;
  id?: number;
}

export interface MoveIntent {
  do: "move";
  from: number;
  count: number;
  /** The first of the cards, so that a queued move never takes others than the player saw. */
  card: string;
  /** Without it, the cards go to their best place. */
  to?: number;
  /** Take as many of the cards as can go. */
  orFewer?: boolean;
}

/** What the player asked for. */
export type Intent =
  | MoveIntent
  | {
      do: "deal" | "undo" | "redo" | "restart" | "resign" | "hint" | "solve" | "finish" | "outlook";
    };

/** A table as the player sees it, which may be ahead of the server's last answer. */
export interface Position {
  state: State;
  /** Columns that have changed since the server listed the legal moves. */
  unsettled: number[];
  /** Where undo leads, if this page has seen it. */
  earlier: Position | null;
}

export type SocketStatus = "open" | "reconnecting" | "signed_out" | "refused";
export type Status = SocketStatus | "saving";

export interface GameListeners {
  /** The table to show has changed, or may have. */
  onPosition(position: Position): void;
  /** The server sent a newer state. `intent` is what this page did to bring it about. */
  onState(state: State, before: State | null, intent: Intent | null): void;
  onClock(clock: Clock): void;
  onAudience(count: number): void;
  onRefusal(message: string, code: string): void;
  /** `unturned`: the waiting moves lead to a card that only the server can show. */
  onStatus(status: Status, reason: string, unturned: boolean): void;
}

/** What the server tells the game page about its game. */
export interface Setup {
  socket: string;
  role: "player" | "spectator";
  mode: "solo" | "daily" | "race";
  suits: number;
  hints: boolean;
  solver: boolean;
  pausable: boolean;
  ranked: boolean;
  preferences: Preferences;
}

/** Those that scripts read. The settings over the table change them in place. */
export interface Preferences {
  ask_before_hint: boolean;
  one_tap: boolean;
  sound: boolean;
  vibration: boolean;
  show_unseen: boolean;
  tips_seen: boolean;
}

/** The parts of the game page, for the modules that load on demand. */
export interface Table {
  setup: Setup;
  board: import("./board/board.js").Board;
  game: import("./game/game.js").Game;
  hand: import("./game/hand.js").Hand;
  /** Does what a button or a shortcut key does. */
  run(command: string): void;
}

/** When a part of the game page is wanted, and how to load it. */
export type Feature = [(state: State) => boolean, () => Promise<{ start(table: Table): unknown }>];

declare global {
  interface DocumentEventMap {
    "spiderweb:state": CustomEvent<State>;
    "spiderweb:preferences": Event;
  }
}
