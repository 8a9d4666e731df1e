// The part of the page's address after the #, which holds all that a reload or Back must restore.

// query writes parameters as a link holds them, without the empty ones.
export function query(parameters) {
  const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value ?? '')]);
  return new URLSearchParams(pairs.filter(([, value]) => value)).toString().replaceAll('%2C', ',');
}

export const linkTo = (parameters) => `#${query(parameters)}`;

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

let onAddress = () => {};

// followAddress calls back now, and after each change of the address by the user or the page.
export function followAddress(callback) {
  onAddress = callback;
  addEventListener('hashchange', callback);
  callback();
}

// The browser tells of a new address a moment after it has changed. shown is the last one that the page knows of.
let shown = location.hash;
addEventListener('hashchange', () => { shown = location.hash; });

// writeAddress notes a state that the page has reached by itself. With push, Back returns to the one before.
// If the user has just gone to another address, that one stays.
export function writeAddress(parameters, {push = false} = {}) {
  const hash = linkTo(parameters);
  if (hash === location.hash || shown !== location.hash) return;
  if (push) history.pushState(null, '', hash);
  else history.replaceState(null, '', hash);
  shown = location.hash;
  onAddress();
}
