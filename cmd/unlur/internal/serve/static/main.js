// Chooses the page from the address.

import {readAddress} from './address.js';
import * as atlas from './atlas.js';
import * as contracts from './contracts.js';
import {$, report} from './dom.js';
import * as board from './explorer.js';
import * as rules from './rules.js';
import * as templates from './templates.js';
import * as template from './trial.js';

const pages = {board, rules, contracts, atlas, templates, template};

function route() {
  const parameters = readAddress();
  const chosen = Object.hasOwn(pages, parameters.page) ? parameters.page : 'board';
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

const narrow = matchMedia('(max-width: 56rem)');

// foldIfNarrow lets a phone show the results first, and the explanations on request.
function foldIfNarrow() {
  for (const details of document.querySelectorAll('details.if-room')) details.open = !narrow.matches;
}

narrow.addEventListener('change', foldIfNarrow);
foldIfNarrow();
addEventListener('hashchange', route);
route();
