// What a user or the engine can do to the game. The server is the only referee.
//
// A step that adds a move or could lose one gets its own entry in the history.
// The engine's answer, a change of settings and browsing the moves amend the current entry.
// Every game is kept in the list of earlier games too, since the history forgets what lies ahead of a new entry.

import {query, writeAddress} from './address.js';
import {Job, waitFor} from './api.js';
import {count, report} from './dom.js';
import {holds, isEmpty, keepGame} from './memory.js';
import {address, engineMovesNow, firstTurn, isEnginesTurn, isSetting, settingsIn, state, update} from './state.js';

const visit = new Job(); // ends when the user goes to another address
let queue = Promise.resolve();
let waiting; // the step that waits for the server

// change runs edits in order, each on the position that the one before left, however fast they come.
// An edit returns the step to take, or nothing to stay. The result tells whether the step was taken.
export function change(edit) {
  const {signal} = visit;
  const result = queue.then(async () => {
    signal.throwIfAborted();
    const step = await edit(state.view, signal);
    if (step) await take(step, signal);
    return Boolean(step);
  });
  queue = result.catch(() => {});
  return result;
}

// take waits for a server that is away. Meanwhile the step is in the address, where a reload finds it.
async function take(step, signal) {
  const {link, settings, isAddress} = step;
  let push = step.push || Boolean(state.badAddress);
  function noteStep() {
    if (waiting) return;
    if (!isAddress) writeAddress(address(link, settings), {push});
    [push, waiting] = [false, step];
    if (step.move) update({message: `${step.move} will be played when the server is back.`});
  }
  try {
    arrive(await waitFor('position', link, signal, noteStep), step);
  } catch (error) {
    if (waiting && !signal.aborted) {
      writeAddress(address());
      update({message: ''});
    }
    throw error;
  } finally {
    waiting = undefined;
  }
  if (!state.badAddress) writeAddress(address(), {push: push && !isAddress});
}

function arrive(view, {push, settings = state.settings, message = '', recordNote = null, badAddress = null}) {
  const old = state.view;
  const replaces = push && old && !isEmpty(old.link) && !holds(view.link, old.link);
  const kept = replaces ? `The game of ${count(old.moves.length, 'move')} is kept under Earlier games.` : '';
  report(badAddress);
  keepGame(view.link);
  update({view, settings, message: `${message} ${kept}`.trim(), recordNote, badAddress});
  update({thinking: engineMovesNow(view)});
}

const act = (edit) => change(edit).catch(report);

const linkNames = [
  'game', 'size', 'rules', 'swap', 'black', 'white', 'to_move', 'moves', 'ply',
  'seat_1', 'seat_2', 'winner', 'resigned', 'page',
];

// checkAddress refuses what the page would drop, since it may be a game under a mistyped name.
function checkAddress() {
  const names = [...new URLSearchParams(location.hash.slice(1)).keys()];
  const unknown = names.find((name) => !linkNames.includes(name) && !isSetting(name));
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (unknown !== undefined) throw new Error(`a link has no parameter "${unknown.slice(0, 40)}"`);
  if (repeated) throw new Error(`the link gives ${repeated} twice`);
}

// enter shows the position of an address. A bad one stays for the user to correct, and the error stands over an
// empty board.
export async function enter(parameters) {
  const signal = visit.restart();
  const settings = settingsIn(parameters);
  try {
    checkAddress();
    await change(() => ({link: parameters, settings, isAddress: true}));
  } catch (error) {
    if (signal.aborted) return;
    const {game, size, rules} = parameters;
    const badAddress = new Error(`${error.message}. The address is left as it is, for you to correct.`);
    const show = (link) => change(() => ({link, settings: {...settings, engine: ''}, isAddress: true, badAddress}));
    await show({game, size, rules}).catch(() => signal.aborted || show({})).catch(report);
  }
}

export const leave = () => visit.stop();

const withMove = ({link, moves, ply}, move) =>
  ({...link, moves: [...moves.slice(0, ply), move], ply: '', winner: '', resigned: ''});

// after keeps the moves ahead if the first of them is the one played.
const after = (view, move) => (view.moves[view.ply] === move ? {...view.link, ply: view.ply + 1} : withMove(view, move));

// whyNotNow returns the reason why the user may not move at all, if there is one.
function whyNotNow(view) {
  if (view.phase === 'over') return 'The game is over. Undo, or start a new game.';
  if (state.thinking) return 'Wait for the engine’s move.';
  if (isEnginesTurn(view)) return 'It is the engine’s turn here. Use Redo, or Engine move.';
  return '';
}

function whyIllegal(view, move) {
  const cell = view.picture.cells.find(({name}) => name === move);
  if (view.legal.includes(move)) return '';
  if (move === 'pass') return 'A pass is legal only during the contract.';
  if (!cell && !move.startsWith('swap')) return `${move} is not on this board.`;
  if (!cell) return 'A swap is legal only as seat 2’s first move, with a pie or Hex’s swap rule.';
  if (cell.stone) return `${move} is taken.`;
  if (view.ban === 0) return `${move} would finish a shape, which a contract stone may not do.`;
  return `${move} is ${view.ban === 1 ? 'on the border' : 'in a closed ring'}, which opens once a seat has passed.`;
}

// userMove drops the moves ahead in a game against the engine, so that the engine answers anew.
function userMove(view, move, refusal) {
  if (refusal) return update({message: refusal});
  return {link: state.settings.engine ? withMove(view, move) : after(view, move), push: true, move};
}

export const play = (move) => act((view) => userMove(view, move, whyNotNow(view) || whyIllegal(view, move)));

// playValued plays a move that was chosen by its value, unless that value is of an earlier position by now.
export function playValued(move) {
  const seen = state.view;
  return act((view) => view === seen && userMove(view, move, whyNotNow(view)));
}

export const playTyped = (moves) => act((view) => userMove(view, moves, whyNotNow(view)));

// playForEngine fails if the server does, so that the engine can try again.
export function playForEngine(asked, move, message) {
  return change((view) => {
    if (query(view.link) !== query(asked) || !state.thinking) return undefined;
    return {link: after(view, move), push: !engineMovesNow(view), message};
  });
}

export const askEngine = () => act((view) => { update({thinking: view.phase !== 'over', message: ''}); });

const browse = ({link, moves, ply}, to) => {
  const within = Math.min(Math.max(to, 0), moves.length);
  return within !== ply && {link: {...link, ply: within}, recordNote: state.recordNote};
};

export const goTo = (ply) => act((view) => browse(view, ply));

export const goBy = (moves) => act((view) => browse(view, view.ply + moves));

// stride is the number of moves to the user's next or last turn.
const stride = (view) => (state.settings.engine !== '' && state.settings.engine !== String(view.seat) ? 2 : 1);

export const undo = () => act((view) => view.ply > firstTurn() && browse(view, view.ply - stride(view)));

export const redo = () => act((view) => browse(view, view.ply + stride(view)));

// newGame changes some of the board's game, size and rules. Another game starts on its own default board.
export function newGame(board = {}) {
  return act(({link: {game, size, rules, swap}}) => ({link: board.game ? board : {game, size, rules, swap, ...board}, push: true}));
}

export const offerSwap = (swap) => act(({link}) => ({link: {...link, swap}}));

export function adjust(changes) {
  update({settings: {...state.settings, ...changes}});
  if ('engine' in changes) update({thinking: engineMovesNow(state.view), message: ''});
  if (!state.badAddress) writeAddress(address(waiting?.link));
}
