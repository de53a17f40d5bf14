// Makes elements. Text only ever goes in as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes Those that are false or missing are removed.
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(name, attributes = {}, ...children) {
  const node = set(document.createElement(name), attributes);
  node.append(...children);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} name
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(name, attributes = {}, ...children) {
  const node = set(document.createElementNS("http://www.w3.org/2000/svg", name), attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Node | string} content
 * @param {() => void} act
 * @param {Attributes} attributes
 */
export function button(content, act, attributes = {}) {
  const node = html("button", { type: "button", class: "button", ...attributes }, content);
  node.onclick = act;
  return node;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills a node afresh only if what it shows has changed, so that focus and a finger on it are kept.
 * @param {Element} node
 * @param {unknown} subject
 * @param {() => (Node | string)[]} make
 */
export function refill(node, subject, make) {
  const text = JSON.stringify(subject) ?? "";
  if (drawnFrom.get(node) === text) return;
  drawnFrom.set(node, text);
  node.replaceChildren(...make());
}

/**
 * @param {string} tone
 * @param {string} headline
 * @param {string[]} lines
 */
export function notice(tone, headline, lines = []) {
  const parts = [headline && html("strong", {}, headline), ...lines.map((line) => html("p", {}, line))];
  return html("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...parts);
}

/**
 * Puts a lasting node in the element that Streamlit gives, which may be a new one after any run.
 * @param {HTMLElement} host
 * @param {HTMLElement} node
 */
export function place(host, node) {
  if (node.parentElement !== host) host.replaceChildren(node);
}
