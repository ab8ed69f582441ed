// A cursor over the cards, for the keyboard and for screen readers, and the shortcut keys.

/** @import { Table, Tail } from "../types" */

const COLUMN_KEYS = [..."1234567890"];

/** @type {Record<string, string>} */
const SHORTCUTS = {
  "ctrl+z": "undo",
  "ctrl+shift+z": "redo",
  "ctrl+y": "redo",
  u: "undo",
  r: "redo",
  d: "deal",
  h: "hint",
  p: "pause",
  "?": "shortcuts",
  f2: "new",
};

/**
 * The key as our shortcuts name it. A Latin letter or a "?" is what it prints. The number row, and
 * a letter of another script, go by their place on the keyboard.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  const [, row, letter] = code.match(/^(Digit|Key)(.)$/) ?? [];
  const byPlace = row === "Digit" ? key !== "?" : row && !/^[ -~]$/.test(key);
  return byPlace ? letter : key;
}

/** Returns what to call after each drawing of the board. @param {Table} table */
export function useKeyboard({ board, hand, run }) {
  let cursor = { column: 0, count: 1 };
  /** @type {HTMLElement | undefined} */
  let stop;
  let focused = false;

  /** The columns are one tab stop. Focus has to be put back when its card has moved. */
  function place() {
    const { cards, slot } = board.columns[cursor.column];
    const { up } = board.view.columns[cursor.column];
    cursor.count = Math.max(Math.min(cursor.count, up.length), 1);
    const next = cards.at(-cursor.count)?.element ?? slot;
    next.tabIndex = 0;
    if (focused && document.activeElement !== next) next.focus({ preventScroll: true });
    if (stop !== next) stop?.removeAttribute("tabindex");
    stop = next;
  }

  /** Without a count, the cursor rests on the head of the column's run. */
  function goTo(/** @type {number} */ column, count = board.view.columns[column].run ?? 1) {
    cursor = { column, count };
    focused = true;
    place();
  }

  /** Choosing the held cards again sends them to their best place. @param {Tail} tail */
  function choose(tail, orFewer = false) {
    if (hand.held?.column === tail.column) hand.putDown(undefined, orFewer);
    else hand.choose(tail, orFewer);
  }

  /** @param {string} key @param {EventTarget | null} target @returns {boolean} Was it ours? */
  function play(key, target) {
    const { column, count } = cursor;
    const across = { ArrowLeft: 9, ArrowRight: 1 }[key];
    const along = { ArrowUp: 1, ArrowDown: -1 }[key];
    const activates = key === "Enter" || key === " ";
    if (COLUMN_KEYS.includes(key)) {
      choose({ column: COLUMN_KEYS.indexOf(key), count: Infinity }, true);
      goTo(COLUMN_KEYS.indexOf(key));
    } else if (across) goTo((column + across) % 10);
    else if (along) {
      goTo(column, count + along);
      if (hand.held?.column === column) hand.pickUp(cursor);
    } else if (key === "Escape") hand.release();
    else if (activates && target === stop) choose(cursor);
    else if (activates && target === board.stock.element) run("deal");
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const open = document.querySelector("dialog[open], [data-menu][aria-expanded=true]");
    if (event.altKey || (open && !(key === "F2" && open.id === "result"))) return;
    const ctrl = event.ctrlKey || event.metaKey;
    const prefix = ctrl ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const command = SHORTCUTS[prefix + key.toLowerCase()];
    // Holding a key down may go on undoing, but never deals twice.
    if (event.repeat && !/^(undo|redo|Arrow)/.test(command ?? key)) return;
    if (command) run(command);
    else if (ctrl || !stop || board.element.inert || !play(key, event.target)) return;
    event.preventDefault();
  });

  document.addEventListener("focusin", ({ target }) => {
    focused = target === stop || (target instanceof Element && !!target.closest(".column"));
  });

  // Moving the focus makes the browser lay the table out at once, which a pointer does not need.
  document.addEventListener("pointerup", () => (focused = false), { capture: true });

  // A screen reader clicks without a pointer.
  board.element.addEventListener("click", ({ detail, target }) => {
    if (detail || !(target instanceof Element)) return;
    const column = board.columns.findIndex(({ element }) => element.contains(target));
    if (column >= 0) {
      const { cards } = board.columns[column];
      goTo(column, cards.length - cards.findIndex(({ element }) => element === target));
      choose(cursor);
    } else if (board.stock.element.contains(target)) run("deal");
  });

  board.stock.element.tabIndex = 0;
  return place;
}
