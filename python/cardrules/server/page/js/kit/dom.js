// Building and updating elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (isGiven(value)) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat()) {
    if (isGiven(child)) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/** @param {unknown} value */
function isGiven(value) {
  return value !== false && value !== null && value !== undefined;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", class: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} label
 * @param {string} href
 * @param {Attributes} attributes
 */
export function linkButton(label, href, attributes = {}) {
  return html("a", { class: "button", href, ...attributes }, label);
}

/** A place for what went wrong, which a screen reader reads out. */
export const noticeLine = () => html("p", { class: "notice", role: "alert" });

/**
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export function select(options, chosen, attributes = {}) {
  const choices = options.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", attributes, choices);
}

/**
 * @param {string} label
 * @param {Child[]} control
 */
export function field(label, ...control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/**
 * Gives `parent` these children but keeps its elements where it can, so that an update takes away
 * neither the focus nor a click that is half made.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  children.forEach((wanted, index) => {
    const present = parent.childNodes[index];
    if (!present) parent.append(wanted);
    else if (present.isEqualNode(wanted)) return;
    else if (present instanceof Element && wanted instanceof Element && areAlike(present, wanted)) {
      for (const name of present.getAttributeNames()) {
        if (!wanted.hasAttribute(name)) present.removeAttribute(name);
      }
      for (const { name, value } of wanted.attributes) present.setAttribute(name, value);
      patch(present, [...wanted.childNodes]);
    } else present.replaceWith(wanted);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function areAlike(one, other) {
  // A button that takes another's place must not inherit a click that was meant for that one.
  const isSameControl = one.getAttribute("data-name") === other.getAttribute("data-name");
  return one.tagName === other.tagName && isSameControl;
}

/**
 * Has a screen reader say something, which is then taken off the page.
 * @param {string} text
 * @param {number} milliseconds
 */
export function speak(text, milliseconds = 3000) {
  const line = html("p", {}, text);
  document.getElementById("spoken")?.append(line);
  setTimeout(() => line.remove(), milliseconds);
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function showDialog(title, ...content) {
  const close = button("Close", () => dialog.close());
  const heading = html("header", {}, html("h2", {}, title), close);
  const body = html("div", { class: "sheet", tabindex: 0 }, ...content);
  const dialog = html("dialog", { "aria-label": title }, heading, body);
  dialog.addEventListener("close", () => dialog.remove());
  document.getElementById("screen")?.append(dialog);
  dialog.showModal();
}

/**
 * Whether a key is free for the page, and not meant for the browser, a field or a dialog. A menu
 * stays focused after it is used, so it keeps only the keys that it cannot do without.
 * @param {KeyboardEvent} event
 */
export function isPlainKey({ ctrlKey, metaKey, altKey, key, target }) {
  const takers = ["ArrowUp", "ArrowDown"].includes(key) ? "dialog, select" : "dialog";
  return !(ctrlKey || metaKey || altKey || (target instanceof Element && target.closest(takers)));
}
