// The diagrams of the rules page.

import {Job, waitFor} from './api.js';
import {bondsOf, decidingBands, decidingLook, drawBoard} from './board.js';
import {$, report} from './dom.js';

const job = new Job();

// drawDiagram draws the position that a diagram of the page names in its data-link.
async function drawDiagram(element, signal) {
  const link = Object.fromEntries(new URLSearchParams(element.dataset.link));
  const {picture, ending, legal, phase} = await waitFor('position', {game: 'unlur', size: 3, rules: 'standard', ...link}, signal);
  const decides = (cell) => ending?.chain.includes(cell.name);
  drawBoard(element, {...picture, coordinates: [], bands: decidingBands(ending?.bands ?? [])}, {
    lookOf: (cell) => (decides(cell) ? decidingLook : {closed: phase === 'contract' && !cell.stone && !legal.includes(cell.name)}),
    bonds: bondsOf(picture.cells.filter(decides)),
  });
}

export function open() {
  const signal = job.restart();
  $('page-rules').hidden = false;
  for (const element of $('page-rules').querySelectorAll('[data-link]')) drawDiagram(element, signal).catch(report);
}

export const close = () => job.stop();
