// Opens pasted text and files. If one holds several games, the user chooses among them.

import {get, persist} from './api.js';
import {$, count, html, setText} from './dom.js';
import {change} from './game.js';
import {state, update} from './state.js';

let games = []; // of the text that was opened last

// stepTo takes the engine's seat away, so that the position stays as it was recorded.
const stepTo = ({link, note}) =>
  ({link, push: true, settings: {...state.settings, engine: ''}, recordNote: {text: note}});

function refuse(error) {
  if (error.name !== 'AbortError') update({recordNote: {text: `Error: ${error.message}`, failed: true}});
}

const titleOf = ({number, title, error}) => `${number}. ${title ?? `bad record: ${error}`}`;

// listGames offers the games whose titles have all the words of the filter.
export function listGames() {
  const words = $('record-filter').value.toLowerCase().split(/\s+/);
  const matches = games.filter((game) => words.every((word) => titleOf(game).toLowerCase().includes(word)));
  $('record-games').replaceChildren(html('option', {value: ''}, `Choose among ${count(matches.length, 'record')}`));
  for (const game of matches) $('record-games').append(html('option', {value: game.number}, titleOf(game)));
}

export function chooseGame(number) {
  const game = games.find((candidate) => String(candidate.number) === number);
  if (game?.error) refuse(new Error(game.error));
  else if (game) change(() => stepTo(game)).catch(refuse);
}

export function openRecord(blob) {
  return change(async ({link: {game, size, rules}, max_record_bytes: limit}, signal) => {
    if (blob.size > limit) throw new Error(`the text is larger than ${limit >> 20} MiB`);
    const body = await blob.arrayBuffer();
    const opened = await persist(() => get('record', {game, size, rules}, signal, {method: 'POST', body}), signal);
    games = opened.games;
    $('record-choice').hidden = games.length < 2;
    $('record-filter').value = '';
    setText('record-summary', opened.summary ?? '');
    listGames();
    return stepTo(opened);
  }).catch(refuse);
}
