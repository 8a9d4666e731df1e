// Draws the list of the games that the board has shown before.

import {linkTo} from './address.js';
import {$, capital, count, html, redraw} from './dom.js';
import {holds, keptGames} from './memory.js';
import {address, state} from './state.js';

const shownMoves = 6;

function describe({game, size, rules, moves, to_move: setUp, seat_1: first, seat_2: second}) {
  const list = moves?.split(',') ?? [];
  const ending = `${list.length > shownMoves ? '… ' : ''}${list.slice(-shownMoves).join(' ')}`;
  return [
    `${capital(game)} ${size}`,
    rules !== 'standard' && rules,
    (first || second) && `${first ?? 'unnamed'} v ${second ?? 'unnamed'}`,
    setUp && 'a set-up',
    list.length > 0 && `${count(list.length, 'move')}: ${ending}`,
  ].filter(Boolean).join(', ');
}

// A game opens without the engine, and so as it was left.
export function showEarlierGames() {
  if (!$('earlier').open || !state.view) return;
  const item = (game) =>
    html('li', {}, html('a', {href: linkTo(address(game, {...state.settings, engine: ''}))}, describe(game)));
  const games = keptGames().filter((game) => !holds(state.view.link, game));
  redraw($('earlier-games'), games.length ? games.map(item) : html('li', {}, 'None yet.'));
}
