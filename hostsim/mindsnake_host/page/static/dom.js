// Small helpers for the document. Text only ever goes in as text.

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const $canvas = (id) => /** @type {HTMLCanvasElement} */ ($(id));
/** @param {string} id */
export const $dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));
/** @param {string} selector */
export const $$ = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const focusField = () => $("field").focus({ preventScroll: true });

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/**
 * A screen reader reads a node again when its text is replaced, even by the same text.
 * @param {Element} node
 * @param {string | number} text
 */
export function write(node, text) {
  if (node.textContent !== String(text)) node.textContent = String(text);
}

/** @param {Record<string, unknown>} visibleById */
export function reveal(visibleById) {
  for (const [id, isVisible] of Object.entries(visibleById)) $(id).hidden = !isVisible;
}
