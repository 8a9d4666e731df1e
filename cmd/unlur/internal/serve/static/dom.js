// Builds elements. Text goes in only as text nodes, never as markup.

export const $ = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, value ?? '');
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const {name, value} of from.attributes) {
    if (name === 'style') to.style.cssText = value;
    else if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

function update(parent, wanted) {
  const present = [...parent.childNodes];
  for (const node of present.slice(wanted.length)) node.remove();
  for (const [i, node] of wanted.entries()) {
    const old = present[i];
    if (old?.isEqualNode(node)) continue;
    if (!old) {
      parent.append(node);
    } else if (old.dataset && old.nodeName === node.nodeName && old.dataset.key === node.dataset.key) {
      copyAttributes(node, old);
      update(old, [...node.childNodes]);
    } else {
      old.replaceWith(node);
    }
  }
}

// redraw gives an element new children. It changes the old ones in place where it can, because a
// click is lost if its target goes between press and release. An element keeps its listeners, so
// they may depend only on its data-key. The focus follows that key too.
export function redraw(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  update(element, [...html('div', {}, children).childNodes]);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({preventScroll: true});
}

// setText leaves the same text alone, so that a selection in it stays, and a screen reader does not repeat it.
export function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

// enable keeps a button in its place and in the order of Tab, so that the focus is never dropped.
export const enable = (id, enabled) => $(id).setAttribute('aria-disabled', !enabled);

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

export const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

// once makes a listener for clicks that takes a double click for one. By then the turn, or the page, has changed.
export const once = (listener) => (event) => { if (event.detail < 2) listener(); };

let shownError;

export const reported = () => shownError;

// report shows an error, unless it only says that we left a request. Without one it clears the message.
export function report(error) {
  if (error?.name === 'AbortError') return;
  shownError = error;
  $('error').hidden = !error;
  setText('error', error ? `Error: ${error.message}` : '');
}
