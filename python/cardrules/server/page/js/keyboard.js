// Playing from the keyboard: shortcuts press their buttons, and arrows move between them.

/** @type {Record<string, [x: number, y: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Whether a key is free for the page, and not meant for the browser, a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isPlainKey({ ctrlKey, metaKey, altKey, target }) {
  const isElsewhere = target instanceof Element && target.closest("input, select, dialog");
  return !(ctrlKey || metaKey || altKey || isElsewhere);
}

/**
 * @param {HTMLElement} felt
 * @param {AbortSignal} signal
 */
export function playByKeyboard(felt, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isPlainKey(event)) return;
    const buttons = [...felt.querySelectorAll("button")];
    const arrow = ARROWS[event.key];
    const shortcut = buttons.find((each) => each.ariaKeyShortcuts === event.key.toUpperCase());
    if (!arrow && !shortcut) return;
    event.preventDefault();
    if (arrow) nearest(buttons, arrow)?.focus();
    else if (!event.repeat) shortcut?.click();
  }
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {HTMLElement[]} buttons
 * @param {[x: number, y: number]} direction
 */
function nearest(buttons, [dx, dy]) {
  const focused = buttons.find((each) => each === document.activeElement);
  if (!focused) return buttons.find((each) => each.hasAttribute("data-legal")) ?? buttons[0];
  const from = centre(focused);
  const ahead = buttons.flatMap((button) => {
    const to = centre(button);
    const along = (to.x - from.x) * dx + (to.y - from.y) * dy;
    const across = Math.abs((to.x - from.x) * dy + (to.y - from.y) * dx);
    return along > 10 ? [{ button, distance: along + 2 * across }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.button;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
