// What the browser keeps beside the address: the games that the board has shown, and this tab's last board.
// Both are stored as links. The number in each key is the version of that form.

import {query} from './address.js';

const gamesKey = 'unlur-games-1';
const boardKey = 'unlur-board-1';
const mostGames = 500;

// A browser may refuse all storage. The page then remembers for as long as it is open.
const unstored = new Map();

function read(storage, key) {
  try {
    return unstored.get(key) ?? window[storage].getItem(key) ?? '';
  } catch {
    return '';
  }
}

function write(storage, key, text) {
  try {
    window[storage].setItem(key, text);
  } catch {
    unstored.set(key, text);
  }
}

export const lastBoard = () => read('sessionStorage', boardKey);

export const keepBoard = (hash) => write('sessionStorage', boardKey, hash);

// keptGames returns the links of the games, the latest first.
export const keptGames = () => read('localStorage', gamesKey).split('\n').filter(Boolean)
  .map((text) => Object.fromEntries(new URLSearchParams(text)));

const startOf = (link) => query({...link, moves: '', ply: '', swap: ''});

// holds tells whether a link has all of another's game.
export const holds = (link, other) =>
  (!other.moves || `${link.moves},`.startsWith(`${other.moves},`)) && startOf(link) === startOf(other);

export const isEmpty = ({moves, black, white}) => !moves && !black && !white;

// keepGame puts a game first, in place of its own beginnings.
export function keepGame(link) {
  const games = keptGames();
  if (isEmpty(link)) return;
  const whole = games.find((game) => holds(game, link) && game.moves !== link.moves) ?? {...link, ply: ''};
  const kept = [whole, ...games.filter((game) => !holds(whole, game))].slice(0, mostGames);
  write('localStorage', gamesKey, kept.map(query).join('\n'));
}
