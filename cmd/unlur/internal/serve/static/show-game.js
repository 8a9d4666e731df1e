// Draws the controls of the board page, the status and the list of moves.

import {$, capital, enable, html, once, redraw, report, reported, setText} from './dom.js';
import {goTo, play} from './game.js';
import {firstTurn, isEnginesTurn, searchSeconds, state} from './state.js';
import {appearance, tag, moveValue} from './values.js';

export function offer(id, choices, chosen, label = String) {
  redraw($(id), [...new Set([...choices, chosen].map(String))].map((value) => html('option', {value}, label(value))));
  choose(id, chosen);
}

// choose leaves a list alone that has the value, or in which the keys have marked another.
function choose(id, value) {
  if (state.unconfirmed !== id && $(id).value !== String(value)) $(id).value = value;
}

function showSettings() {
  const {view, settings} = state;
  const {game, size, rules, swap} = view.link;
  const [least, most] = game === 'hex' ? [1, 19] : [2, 11];
  const times = [1, 2, 5, 15, 60, 300, 1800].filter((seconds) => seconds < view.max_seconds);
  offer('size', Array.from({length: most - least + 1}, (_, i) => least + i), size);
  offer('rules', view.rule_names, rules);
  offer('seconds', [...times, view.max_seconds], searchSeconds(), (seconds) => `${seconds} s`);
  choose('game', game);
  choose('engine', settings.engine);
  choose('show-connections', settings.connections);
  $('swap').checked = Boolean(swap);
  for (const name of ['values', 'chains', 'numbers']) $(`show-${name}`).checked = settings[name];
  $('rules').parentElement.hidden = game === 'hex';
  $('own-rules').parentElement.hidden = game === 'hex';
  $('swap').parentElement.hidden = game !== 'hex';
}

// otherMoveButton is for a move without a stone. It stays for the whole game, so that no other button moves.
function otherMoveButton(move) {
  const value = moveValue(state, move);
  return html('button', {'id': move, 'data-key': move, 'aria-disabled': String(!state.view.legal.includes(move)), 'onclick': once(() => play(move))},
    move === 'pass' ? 'Pass and take Black' : capital(move.replace('-', ' ')), appearance(value).label && [' ', tag(value)]);
}

let followed; // the view whose current move the list was last scrolled to

function showMoves() {
  const {view} = state;
  const list = $('moves');
  redraw(list, view.moves.map((move, i) => html('li', {}, html('button', {
    'data-key': i,
    'tabindex': i + 1 === Math.max(view.ply, 1) ? 0 : -1,
    'class': i >= view.ply && 'ahead',
    'aria-current': i + 1 === view.ply && 'step',
    'onclick': () => goTo(i + 1),
  }, html('small', {}, `${i + 1}`), ` ${move}`))));
  if (followed === view) return;
  followed = view;
  const current = list.querySelector('[aria-current]');
  list.scrollTop = current ? current.offsetTop - (list.clientHeight - current.offsetHeight) / 2 : 0;
  setText('copied', '');
}

function hint() {
  const {view, thinking} = state;
  if (thinking) return 'The engine is thinking…';
  if (!isEnginesTurn(view) || view.ply === view.moves.length) return view.hint;
  return 'It is the engine’s turn. Redo shows the move that was played, and Engine move plays on from here.';
}

export function showGame() {
  const {view, message, recordNote} = state;
  showSettings();
  if (state.badAddress && !reported()) report(state.badAddress);
  setText('status', view.status);
  setText('hint', hint());
  setText('message', message);
  setText('record-note', recordNote?.text ?? '');
  $('record-note').className = recordNote?.failed ? 'error' : 'quiet';
  setText('unconfirmed', ['', 'record-games'].includes(state.unconfirmed) ? '' : 'Enter chooses it, Escape does not.');
  for (const id of ['first', 'graph-back']) enable(id, view.ply > 0);
  enable('undo', view.ply > firstTurn());
  for (const id of ['last', 'redo', 'graph-on']) enable(id, view.ply < view.moves.length);
  enable('engine-move', view.phase !== 'over');
  redraw($('other-moves'), view.other_moves.map(otherMoveButton));
  redraw($('brief'), view.brief.map(([word, text]) => html('li', {}, html('b', {}, `${word}. `), text)));
  showMoves();
}
