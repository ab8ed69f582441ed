// Opens and closes every page's menus and dialogs, as the popover API would in newer browsers.
//
//   <button data-menu aria-expanded="false">…</button><div class="menu">…</div>
//   <button data-opens="id-of-a-dialog">…</button>

/** @returns {HTMLElement | null} */
const openMenuButton = () => document.querySelector("[data-menu][aria-expanded=true]");

/** @param {HTMLElement} button */
function close(button) {
  if (button.nextElementSibling?.contains(document.activeElement)) button.focus();
  button.setAttribute("aria-expanded", "false");
}

/** @param {Event} event */
function closeIfOutside({ target }) {
  const button = openMenuButton();
  if (!button || !(target instanceof Node)) return;
  if (!button.contains(target) && !button.nextElementSibling?.contains(target)) close(button);
}

/** @param {MouseEvent} event */
function press({ target }) {
  const pressed = target instanceof Element && target.closest("a, button");
  if (!pressed || pressed.matches("[aria-disabled=true]")) return;
  const open = openMenuButton();
  if (open) close(open);
  if (pressed !== open && pressed.matches("[data-menu]")) {
    pressed.setAttribute("aria-expanded", "true");
  }
  const dialog = document.getElementById(pressed.getAttribute("data-opens") ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
}

// Before the item's own listener, so that a dialog which it opens gives focus back to the button.
addEventListener("click", press, { capture: true });
addEventListener("pointerdown", closeIfOutside, { capture: true });
addEventListener("keyup", closeIfOutside);
addEventListener("keydown", ({ key }) => {
  const button = openMenuButton();
  if (button && key === "Escape") close(button);
});
