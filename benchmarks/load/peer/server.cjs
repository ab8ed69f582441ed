// boardgame.io, set up in its favour: its own undo stack is off, each update holds only the mover's
// table, and that view is made once for all who get it. In memory, unless DATABASE_URL is set.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");
const spider = require("./spider.cjs");

const views = new WeakMap();

const game = {
  name: "spider",
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  setup: () => ({ boards: [spider.create(), spider.create()], last: -1 }),
  moves: {
    play: {
      client: false,
      ignoreStaleStateID: true,
      move: ({ G, playerID }, move) => {
        if (!spider.apply(G.boards[+playerID], ...move)) return INVALID_MOVE;
        G.last = +playerID;
      },
    },
  },
  playerView: ({ G, playerID }) => {
    const mover = G.last < 0 ? +playerID : G.last;
    const board = G.boards[mover];
    if (!views.has(board)) views.set(board, spider.view(board, mover));
    return views.get(board);
  },
};

const { DATABASE_URL, PORT } = process.env;
const db = DATABASE_URL ? new PostgresStore(DATABASE_URL, { logging: false }) : undefined;
Server({ games: [game], db, origins: false }).run({ port: { port: +PORT, host: "127.0.0.1" } });
