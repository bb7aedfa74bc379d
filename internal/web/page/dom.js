// Small helpers for the document. Text only ever enters it as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A button, and what it does. With the subject, `fill` can tell two of one label apart. @typedef {{ label: string, press: () => void, subject?: unknown }} Action */

/** @param {Action} action */
export const button = ({ label, press }) => Object.assign(element("button", { type: "button" }, label), { onclick: press });

/** @param {string} id @param {() => void} press */
export const onClick = (id, press) => byId(id, HTMLElement).addEventListener("click", press);

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Replaces an element's children only if their content has changed: the focus
 * would be lost, and a screen reader would read the same words out again.
 * @template T
 * @param {Element} target
 * @param {T[]} content
 * @param {(item: T) => Node} make
 */
export function fill(target, content, make) {
  const key = JSON.stringify(content);
  if (filledFrom.get(target) === key) return;
  filledFrom.set(target, key);
  const hadFocus = target.contains(document.activeElement) && target !== document.activeElement;
  target.replaceChildren(...content.map(make));
  if (hadFocus) /** @type {HTMLElement | null} */ (target.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/**
 * Sets only the properties that differ, sparing the browser and screen readers the rest.
 * @template {Element} T
 * @param {T} target
 * @param {Partial<T>} properties
 */
export function update(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
}

/** @param {Record<string, string>} texts by the ids of their elements */
export function say(texts) {
  for (const [id, textContent] of Object.entries(texts)) update(byId(id, HTMLElement), { textContent });
}
