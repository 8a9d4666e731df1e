// Lets the mouse, a finger and the keyboard choose a board's cells. The board is one stop of Tab.

import {touch} from './board.js';

// step returns the cell that an arrow key leads to. Up leans right and down leans
// left in one row, and the reverse in the next, so that a run of steps goes straight.
function step(cells, from, key) {
  const lean = Math.round(from.y / 0.866) % 2 ? 0.1 : -0.1;
  const [dx, dy] = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [lean, -1], ArrowDown: [lean, 1]}[key];
  const along = (cell) => (cell.x - from.x) * dx + (cell.y - from.y) * dy;
  return cells.filter((cell) => touch(cell, from) && along(cell) > 0.7).sort((a, b) => along(b) - along(a))[0] ?? from;
}

const cellOf = (event) => event.target.closest('.cell')?.dataset.key;

export class Cursor {
  #frame;
  #cells = [];
  #name = '';

  // The listeners are on the element around the board: a browser makes an svg element that has them take the focus itself.
  constructor(board, {onChoose, onPoint}) {
    this.#frame = board.parentElement;
    this.#frame.addEventListener('click', (event) => {
      // The second half of a double click may be meant for the link that has opened this board.
      if (event.detail > 1 && event.pointerType !== 'touch') return;
      if (cellOf(event)) onChoose(cellOf(event));
      else this.focus();
    });
    this.#frame.addEventListener('pointerover', (event) => onPoint(cellOf(event)));
    this.#frame.addEventListener('focusin', (event) => {
      this.#element(this.#name)?.setAttribute('tabindex', -1);
      this.#name = cellOf(event);
      event.target.setAttribute('tabindex', 0);
      onPoint(this.#name);
    });
    this.#frame.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const cell = this.#cells.find(({name}) => name === this.#name);
      if (event.key.startsWith('Arrow')) this.#element(step(this.#cells, cell, event.key).name).focus();
      else if (['Enter', ' '].includes(event.key)) onChoose(cell.name);
      else return;
      event.preventDefault();
    });
  }

  #element(name) { return this.#frame.querySelector(`[data-key="${name}"]`); }

  // setCells comes before each drawing. The cursor goes to the first cell if its own is not there.
  setCells(cells, first) {
    this.#cells = cells;
    if (!cells.some(({name}) => name === this.#name)) this.#name = first;
  }

  reset() { this.#name = ''; }

  attributes(name, enabled, label) {
    return {'data-key': name, 'role': 'button', 'tabindex': name === this.#name ? 0 : -1, 'aria-disabled': String(!enabled), 'aria-label': label};
  }

  focus() { this.#element(this.#name)?.focus({preventScroll: true}); }
}

// roam makes a list of buttons one stop of Tab, within which the arrows move. One button must have tabindex 0, and the rest -1.
export function roam(list) {
  list.addEventListener('keydown', (event) => {
    const direction = {ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1}[event.key];
    const buttons = [...list.querySelectorAll('button')];
    if (event.key === 'Tab') {
      // Start from the list's end, so that this Tab leaves it.
      (event.shiftKey ? buttons[0] : buttons.at(-1))?.focus({preventScroll: true});
    } else if (direction && !event.altKey) {
      buttons[buttons.indexOf(event.target) + direction]?.focus();
      event.preventDefault();
    }
  });
}
