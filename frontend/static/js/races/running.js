// The race page while it runs. A racer goes on to their table, and everyone else watches.

import { keepAwake } from "../awake.js";
import { Board } from "../board/board.js";
import { connect } from "../socket.js";
import { ngettext } from "../words.js";
import { byId, write } from "./elements.js";
import { key, onRace } from "./race.js";
import { tables } from "./tables.js";
import "./field/progress.js";

const ownTable = document.getElementById("own-table")?.getAttribute("href");
if (ownTable) location.replace(ownTable);
else keepAwake(true);

onRace(({ phase, watchers }) => {
  write(
    byId("watchers"),
    watchers ? ngettext("%(count)s watching", "%(count)s watching", watchers) : "",
  );
  if (phase === "over") location.replace(`/races/${key}/`);
});

// Cards come only through each game's own socket, which decides who may see them.
for (const { data, felt, say, count } of tables) {
  const board = new Board(felt);
  connect(`/ws/games/${data.game}/?watch`, {
    onMessage(message) {
      if (message.type !== "state") return;
      board.show(message);
      count(message);
    },
    onStatus: (status, reason) => status === "refused" && say(reason),
  });
}
