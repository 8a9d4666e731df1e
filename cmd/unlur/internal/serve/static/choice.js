// Lists whose choice has consequences, such as a new game.

import {$} from './dom.js';
import {state, update} from './state.js';

// onChoice tells of the user's choice in a list. A closed list changes with each arrow key, so
// a choice by keys is made only by Enter or by leaving the list, and Escape takes it back.
export function onChoice(id, listener) {
  const list = $(id);
  let byKey = false;
  let before; // the value from which the keys started

  function noteKey() {
    if (state.unconfirmed !== id) before = list.value;
    byKey = true; // The change that a key causes comes at once. One from an open list comes later.
    setTimeout(() => { byKey = false; });
  }

  function confirm() {
    update({unconfirmed: ''});
    if (list.value !== before) listener(list.value);
  }

  list.addEventListener('keypress', noteKey);
  list.addEventListener('keydown', (event) => {
    noteKey();
    if (state.unconfirmed !== id || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Escape') list.value = before;
    confirm();
  });
  list.addEventListener('change', () => {
    update({unconfirmed: byKey ? id : ''});
    if (!byKey) listener(list.value);
  });
  list.addEventListener('blur', () => {
    const onlyTheWindowLostFocus = document.activeElement === list;
    if (state.unconfirmed === id && !onlyTheWindowLostFocus) confirm();
  });
}
