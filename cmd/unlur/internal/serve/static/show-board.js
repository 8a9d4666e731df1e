// Draws the board of the board page, with its legend and its lists of chains and connections.

import {bondsOf, decidingBands, decidingLook, drawBoard, fitted, line} from './board.js';
import {Cursor} from './cursor.js';
import {$, capital, count, html, redraw, setText, svg} from './dom.js';
import {play} from './game.js';
import {showsChains, state} from './state.js';
import {appearance, describe, tag, moveValue} from './values.js';

let pointed; // the name of the cell that is described below the board

export const cursor = new Cursor($('board'), {
  onChoose: play,
  onPoint(name) {
    pointed = name;
    showDetail();
  },
});

const decides = (cell) => Boolean(state.view.ending?.chain.includes(cell.name));

const isClosed = (cell) => state.view.phase === 'contract' && !cell.stone && !state.view.legal.includes(cell.name);

function describeCell(cell) {
  const {view, connections} = state;
  if (cell.stone) {
    const number = cell.number ? `, move ${cell.number}` : '';
    return `${cell.name}: ${cell.stone} stone${number}, chain ${cell.chain}${decides(cell) ? ', which ended the game' : ''}`;
  }
  if (isClosed(cell)) return `${cell.name}: closed until a seat passes`;
  const value = view.legal.includes(cell.name) && moveValue(state, cell.name);
  const mark = connections?.legend.find(({sign}) => sign && sign === connections.marks[cell.name]);
  const expected = value?.line && `then ${value.line.slice(0, 6).join(' ')}`;
  return `${cell.name}: ${[value ? describe(value) : 'empty', expected, mark?.text].filter(Boolean).join('; ')}`;
}

function showDetail() {
  const cell = state.view.picture.cells.find(({name}) => name === pointed);
  setText('detail', cell ? describeCell(cell) : '');
}

function lookOf(cell) {
  const {view, settings, connections} = state;
  const legal = view.legal.includes(cell.name);
  const sign = [view.fouls.includes(cell.name) && '×', connections?.marks[cell.name]].filter(Boolean).join('');
  const [label, sublabel] = [settings.numbers && cell.number, showsChains() && cell.chain].filter(Boolean);
  const look = cell.stone ? {label: label && String(label), sublabel} : appearance(moveValue(state, cell.name));
  return {
    ...look,
    ...(look.label || !sign ? {name: true, sign} : {symbol: sign}),
    ...(decides(cell) && decidingLook),
    legal,
    closed: isClosed(cell),
    latest: view.ply > 0 && cell.number === view.ply,
    attributes: cursor.attributes(cell.name, legal, describeCell(cell)),
  };
}

const swatch = (fill) => html('span', {'class': 'tag swatch', '--fill': fill});

function showLegend() {
  const {view, settings, analysis, connections} = state;
  const keys = [];
  if (settings.values && view.phase !== 'over') {
    keys.push([tag({result: 'win'}), ' ', tag({result: 'loss'}), ' proved, for the mover']);
    keys.push([html('span', {class: 'tag estimated'}, '~n%'), ' the engine’s estimate for the mover']);
  }
  if (analysis?.moves.some(({note}) => note?.startsWith('no figure'))) {
    keys.push([swatch('var(--board)'), ' no figure: the search was too short']);
  }
  if (analysis?.moves.some(({result, estimate}) => result === 'safe' && !estimate)) {
    keys.push([tag({result: 'safe'}), ' a pass after it loses, but more stones are unproved']);
  }
  if (view.picture.cells.some(isClosed)) keys.push([swatch('var(--closed)'), ' closed during the contract']);
  if (view.fouls.length) keys.push([tag({result: 'foul'}), ' × loses at once']);
  if (settings.numbers && view.ply > 0) keys.push([html('b', {}, '1'), ' the move that placed a stone']);
  if (showsChains() && view.chains.length) keys.push([html('b', {}, 'A'), ' a stone’s chain']);
  if (view.ending) keys.push([swatch('var(--deciding)'), ' the chain that ended the game, and its sides']);
  for (const {stroke, sign, text} of connections?.legend ?? []) {
    const sample = stroke ? svg('svg', {viewBox: '-8 -16 86 32'}, line({from: {x: 0, y: 0}, to: {x: 0.7, y: 0}}, `link ${stroke}`)) : sign;
    keys.push([sample, ` ${text}`]);
  }
  redraw($('legend'), keys.map((key) => html('li', {}, key)));
}

function describeChain({name, colour, stones, sides}) {
  return `Chain ${name}: ${capital(colour)}, ${count(stones, 'stone')}${sides.length ? `; touches ${sides.join(', ')}` : ''}`;
}

export function showBoard() {
  const {view, settings, connections} = state;
  const {picture} = view;
  const pathBands = view.link.game === 'unlur' && connections ? connections.bands : [];
  const bands = [...decidingBands(view.ending?.bands ?? []), ...picture.bands, ...pathBands];
  cursor.setCells(picture.cells, view.centre);
  drawBoard($('board'), {...fitted(picture), bands}, {
    lookOf,
    bonds: bondsOf(showsChains() ? picture.cells : picture.cells.filter(decides)),
    links: connections?.links,
  });
  showDetail();
  showLegend();
  redraw($('chains'), (settings.chains ? view.chains : []).map((chain) => html('li', {}, describeChain(chain))));
  redraw($('connections'), (connections?.summary ?? []).map((sentence) => html('li', {}, sentence)));
}
