// Chooses the page from the address.

import {followAddress, readAddress} from './address.js';
import * as atlas from './atlas.js';
import * as contracts from './contracts.js';
import {$, report} from './dom.js';
import * as board from './explorer.js';
import {keepBoard, lastBoard} from './memory.js';
import * as rules from './rules.js';
import * as templates from './templates.js';
import * as template from './trial.js';

const pages = {board, rules, contracts, atlas, templates, template};

const pageOf = ({page}) => (Object.hasOwn(pages, page) ? page : 'board');

function route() {
  const parameters = readAddress();
  const chosen = pageOf(parameters);
  const tab = chosen === 'template' ? 'templates' : chosen;
  report();
  for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.id === `to-${tab}` ? 'page' : null;
  for (const [name, page] of Object.entries(pages)) {
    if (name === chosen) continue;
    page.close();
    $(`page-${name}`).hidden = true;
  }
  const isList = ['contracts', 'atlas', 'templates'].includes(chosen); // whose place Back restores
  if (!isList && $(`page-${chosen}`).hidden) scrollTo(0, 0);
  pages[chosen].open(parameters);
}

// noteBoard makes the Board tab lead back to the last board, after a reload of another page too.
function noteBoard() {
  if (pageOf(readAddress()) === 'board') keepBoard(location.hash);
  $('to-board').setAttribute('href', lastBoard() || '#');
}

const narrow = matchMedia('(max-width: 56rem)');

// foldIfNarrow lets a phone show the results first, and the explanations on request.
function foldIfNarrow() {
  for (const details of document.querySelectorAll('details.if-room')) details.open = !narrow.matches;
}

narrow.addEventListener('change', foldIfNarrow);
foldIfNarrow();
followAddress(noteBoard);
addEventListener('hashchange', route);
route();
