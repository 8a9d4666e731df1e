// The page of contract tables.

import {linkTo} from './address.js';
import {Job, waitFor} from './api.js';
import {thumbnail} from './board.js';
import {$, capital, html, redraw, report} from './dom.js';
import {clearList, showList} from './pager.js';

const job = new Job();
const form = $('contract-filter');

form.addEventListener('change', ({target}) => {
  if (target.name === 'size') form.elements.stones.value = '';
  location.hash = linkTo({page: 'contracts', ...Object.fromEntries(new FormData(form))});
});

function summaryRow(parameters, row) {
  const filter = (text, winner) => html('a', {href: linkTo({...parameters, stones: row.stones, winner, offset: ''})}, text);
  const number = (n, winner) => html('td', {}, n ? filter(n.toLocaleString('en'), winner) : '0');
  return html('tr', {'aria-current': row.stones === (parameters.stones ?? '') && 'true'},
    html('th', {scope: 'row'}, filter(row.stones || 'all', parameters.winner), row.source ? ` (${row.source})` : ''),
    number(row.classes, ''),
    ['black', 'white', 'draw', 'unknown'].map((winner) => number(row.winners[winner], winner)));
}

function tile({contract, orbit, winner, source, link, picture}) {
  const cells = contract.join(' ') || 'no stones';
  const verdict = {black: '● Black wins', white: '○ White wins'}[winner] ?? capital(winner);
  const fill = {black: 'var(--win)', white: 'var(--loss)', draw: 'var(--neutral)'}[winner];
  return html('li', {}, html('a', {class: 'tile', href: linkTo(link)},
    thumbnail(picture, cells),
    html('span', {'class': `tag ${fill && !source ? 'proved' : ''}`, '--fill': fill}, source ? `${verdict} (${source})` : verdict),
    html('span', {class: 'quiet'}, `${cells} (orbit\u00a0${orbit})`)));
}

export async function open(parameters) {
  $('page-contracts').hidden = false;
  $('contract-source').textContent = 'Loading…';
  try {
    const table = await waitFor('contracts', parameters, job.restart());
    const {size, rules, summary, contracts} = table;
    const here = {...parameters, size, rules};
    const numbers = new Set(['', ...summary.map(({stones}) => stones), parameters.stones ?? '']);
    redraw(form.elements.stones, [...numbers].map((value) => html('option', {value}, value || 'any')));
    const ruleSets = new Set(['standard', 'open-border', 'no-foul', rules]);
    redraw(form.elements.rules, [...ruleSets].map((value) => html('option', {value}, value)));
    for (const field of form.elements) field.value = here[field.name] ?? '';
    $('to-contracts').hash = linkTo(here);
    $('contract-source').textContent = table.note;
    redraw($('contract-summary').tBodies[0], summary.map((row) => summaryRow(here, row)));
    showList('contract', here, table, contracts.map(tile));
  } catch (error) {
    if (error.name === 'AbortError') return;
    $('contract-source').textContent = '';
    redraw($('contract-summary').tBodies[0], []);
    clearList('contract');
    report(error);
  }
}

export const close = () => job.stop();
