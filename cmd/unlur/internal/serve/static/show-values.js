// Draws the verdict on the position, the best line, and the table of the moves' values.

import {$, count, html, once, redraw, setText} from './dom.js';
import {playValued} from './game.js';
import {cursor} from './show-board.js';
import {state} from './state.js';
import {basis, interval, moveValue, tag, wholePercent} from './values.js';

function verdict() {
  const {view, analysis, searching, thinking} = state;
  if (!analysis) return [searching || thinking ? 'Searching…' : 'Not analysed.'];
  const sentence = (subject, value) => html('p', {}, `${subject}: `, tag(value), basis(value) && ` (${basis(value)})`);
  const pass = analysis.moves.find(({move}) => move === 'pass');
  const {played} = view;
  return [
    sentence(`${view.mover} to move`, analysis.position),
    pass && sentence('Black, if the contract ends now', pass),
    played && html('p', {}, `In ${played.games} games of the panel on this contract, `,
      `Black scored ${wholePercent(played.black_wins)} (${interval(played)}).`),
  ];
}

function bestLine() {
  const best = state.analysis?.moves[0];
  if (best?.result === 'win') return `Winning move: ${best.move}`;
  return best?.estimate ? `Best line, estimated: ${[best.move, ...best.line ?? []].join(' ')}` : '';
}

function progress() {
  const {view, analysis, searching} = state;
  const decided = (analysis?.moves ?? []).filter(({result}) => !['unknown', 'safe'].includes(result));
  const proved = decided.filter(({source}) => !source).length;
  const imported = decided.length > proved ? `, and ${decided.length - proved} imported` : '';
  const advice = !analysis || decided.length === view.legal.length ? '' : ' Give it more time to prove more.';
  return `${proved} of ${count(view.legal.length, 'move')} proved${imported}.${searching ? ' Searching…' : advice}`;
}

// playRow hands the focus to the board, since the row is about to go.
function playRow(move) {
  cursor.focus();
  playValued(move);
}

function row(value, i) {
  return html('tr', {},
    html('td', {}, html('button', {
      'data-key': value.move, 'tabindex': i ? -1 : 0, 'onclick': once(() => playRow(value.move)),
    }, value.move)),
    html('td', {}, tag(value)),
    html('td', {class: 'quiet'}, basis(value)));
}

export function showValues() {
  const {view, settings, analysis, searching} = state;
  $('values-panel').hidden = !settings.values || view.phase === 'over';
  $('values-panel').setAttribute('aria-busy', searching);
  redraw($('verdict'), verdict());
  setText('best-line', bestLine());
  setText('progress', progress());
  const engine = view.engine === 'playouts' ? 'random playouts' : `the engine ${view.engine}`;
  setText('engine-name', `Estimates come from a search by ${engine}. Games may turn out far from them.`);
  redraw($('values').tBodies[0], (analysis?.moves ?? []).map(({move}) => moveValue(state, move)).map(row));
}
