// The page of the atlas: the engine's opinion of the contracts of a large board.

import {linkTo} from './address.js';
import {Job, waitFor} from './api.js';
import {thumbnail} from './board.js';
import {$, html, redraw, report} from './dom.js';
import {clearList, showList} from './pager.js';

const job = new Job();
const form = $('atlas-filter');

form.addEventListener('change', ({target}) => {
  if (target.name === 'size') form.elements.stones.value = '';
  location.hash = linkTo({page: 'atlas', ...Object.fromEntries(new FormData(form))});
});

const percent = (share) => `${Math.round(100 * share)}%`;

function summaryRow(parameters, {stones, classes, sampled, black_wins: blackWins, favourite, fair}) {
  return html('tr', {'aria-current': String(stones) === parameters.stones && 'true'},
    html('th', {scope: 'row'}, html('a', {href: linkTo({...parameters, stones: String(stones), offset: ''})}, String(stones))),
    html('td', {}, `${classes.toLocaleString('en')}${sampled ? ' drawn' : ''}`),
    [blackWins, favourite, fair].map((share) => html('td', {class: 'estimated'}, `~${percent(share)}`)));
}

function tile({contract, black_wins: blackWins, low, high, link, picture}) {
  const cells = contract.join(' ') || 'no stones';
  return html('li', {}, html('a', {class: 'tile', href: linkTo(link)},
    thumbnail(picture, cells),
    html('span', {class: 'tag estimated'}, `Black ~${percent(blackWins)}`),
    html('span', {class: 'quiet'}, `${cells} (${percent(low)}\u00a0to\u00a0${percent(high)})`)));
}

export async function open(parameters) {
  $('page-atlas').hidden = false;
  $('atlas-source').textContent = 'Loading…';
  try {
    const table = await waitFor('atlas', parameters, job.restart());
    const {size, engine, summary, contracts} = table;
    const here = {near: '50', ...parameters, size};
    const numbers = new Set(['', ...summary.map(({stones}) => String(stones)), parameters.stones ?? '']);
    redraw(form.elements.stones, [...numbers].map((value) => html('option', {value}, value || 'any')));
    for (const field of form.elements) field.value = here[field.name] ?? '';
    $('to-atlas').hash = linkTo(here);
    $('atlas-source').textContent = `Estimated by ${engine}. A range shows how far more search moved a chance, and not the engine's own error.`;
    redraw($('atlas-summary').tBodies[0], summary.map((row) => summaryRow(here, row)));
    showList('atlas', here, table, contracts.map(tile));
  } catch (error) {
    if (error.name === 'AbortError') return;
    $('atlas-source').textContent = '';
    redraw($('atlas-summary').tBodies[0], []);
    clearList('atlas');
    report(error);
  }
}

export const close = () => job.stop();
