// The rules: in a few lines beside the board, and the diagrams of the rules page.

import {Job, waitFor} from './api.js';
import {bondsOf, decidingBands, decidingLook, drawBoard} from './board.js';
import {$, report} from './dom.js';

// rulesInBrief returns the rules of a link's board, each as a word and its explanation.
export function rulesInBrief({game, rules, swap}) {
  if (game === 'hex') {
    return [
      ['Goals', 'Take turns to place a stone. Black joins top and bottom with one chain of stones, and White left and right.'],
      ['Seats', 'Seat 1 moves first, and seat 2 second.'],
      ...swap ? [['Swap', 'In place of its first move, seat 2 may take over the first stone.']] : [],
    ];
  }
  if (rules === 'first-shape') {
    return [
      ['Goals', 'Take turns to place a stone. The first chain that joins two opposite sides (a line) or three alternating sides (a Y) wins.'],
      ['Seats', 'Seat 1 is Black and moves first. There is no contract.'],
    ];
  }
  const where = rules === 'open-border' ? '' : ' off the border';
  return [
    ['Goals', 'White needs a line: one chain that joins two opposite sides. Black needs a Y, which joins three alternating sides, and is harder.'],
    ['Contract', `The two players, seats 1 and 2, start without colours. In turn they add black stones${where}.`],
    ['Pass', 'Whoever passes takes Black. The other seat is White and moves next, and now any empty cell may be played.'],
    ['Fouls', rules === 'no-foul' ? 'There are none, and a full board without a winner is a draw.' : 'A move that makes only the opponent’s shape loses.'],
  ];
}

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
