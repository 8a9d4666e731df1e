// Connects the buttons, fields and keys of the board page to what they do.

import {onChoice} from './choice.js';
import {roam} from './cursor.js';
import {$, once, report} from './dom.js';
import {adjust, askEngine, goBy, goTo, newGame, offerSwap, play, playTyped, redo, undo} from './game.js';
import {chooseGame, listGames, openRecord} from './records.js';
import {copyLink, download} from './share.js';
import {cursor} from './show-board.js';
import {showEarlierGames} from './show-earlier.js';
import {listenToGraph} from './show-graph.js';
import {state} from './state.js';

const toggle = (name) => adjust({[name]: !state.settings[name]});

const shortcuts = {
  b: () => cursor.focus(),
  c: () => toggle('chains'),
  e: askEngine,
  l: () => adjust({connections: {'': 'black', 'black': 'white', 'white': ''}[state.settings.connections]}),
  m: () => $('typed').focus(),
  n: () => toggle('numbers'),
  p: () => play('pass'),
  r: redo,
  s: () => play('swap-sides'),
  u: undo,
  v: () => toggle('values'),
  home: () => goTo(0),
  end: () => goTo(Infinity),
};

function onKey(event) {
  if ($('page-board').hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  const inField = event.target.matches('textarea, select, #typed, #record-filter');
  const key = event.key.toLowerCase();
  if (key === 'escape') cursor.focus();
  else if (!inField && Object.hasOwn(shortcuts, key)) shortcuts[key]();
  else return;
  event.preventDefault();
}

async function submitTyped() {
  const typed = $('typed').value.trim();
  const played = typed && await playTyped(typed);
  if (played && $('typed').value.trim() === typed) $('typed').value = '';
}

async function openFile() {
  const [file] = $('file').files;
  if (file) await openRecord(file);
  $('file').value = '';
}

export function listen() {
  const onClick = (id, listener) => $(id).addEventListener('click', () => listener());
  const onChange = (id, listener) => $(id).addEventListener('change', ({target}) => listener(target));
  const onSubmit = (id, listener) => $(id).addEventListener('submit', (event) => { event.preventDefault(); listener(); });

  document.addEventListener('keydown', onKey);
  for (const name of ['game', 'size', 'rules']) onChoice(name, (value) => newGame({[name]: value}));
  onChange('own-rules', ({value}) => value && newGame({rules: value}));
  onChange('swap', ({checked}) => offerSwap(checked));
  onClick('new', newGame);

  onChoice('engine', (engine) => adjust({engine}));
  for (const name of ['values', 'chains', 'numbers']) onChange(`show-${name}`, ({checked}) => adjust({[name]: checked}));
  onChange('show-connections', ({value}) => adjust({connections: value}));
  onChange('graph-seat', ({value}) => adjust({graph: value}));
  onChange('seconds', ({value}) => adjust({seconds: Number(value)}));

  onClick('first', shortcuts.home);
  onClick('undo', undo);
  onClick('redo', redo);
  onClick('last', shortcuts.end);
  onClick('graph-back', () => goBy(-1));
  onClick('graph-on', () => goBy(1));
  $('engine-move').addEventListener('click', once(askEngine));
  listenToGraph();
  onSubmit('type', submitTyped);
  roam($('values'));
  roam($('moves'));

  onClick('copy', copyLink);
  onClick('export', () => download('svg', 'svg').catch(report));
  onClick('export-tikz', () => download('tikz', 'tex').catch(report));
  onSubmit('open', () => openRecord(new Blob([$('record').value])));
  onChange('file', openFile);
  onChoice('record-games', chooseGame);
  $('record-filter').addEventListener('input', listGames);
  $('earlier').addEventListener('toggle', showEarlierGames);
}
