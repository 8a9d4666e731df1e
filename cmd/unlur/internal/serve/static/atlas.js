// The page of the atlas: the engine's estimates of the contracts of a large board, and the panel's games on some.

import {linkTo} from './address.js';
import {Job, waitFor} from './api.js';
import {thumbnail} from './board.js';
import {$, html, redraw, report} from './dom.js';
import {clearList, showList} from './pager.js';
import {appearance, interval, wholePercent} from './values.js';

const job = new Job();
const form = $('atlas-filter');

form.addEventListener('change', ({target}) => {
  if (target.name === 'size') form.elements.stones.value = '';
  location.hash = linkTo({page: 'atlas', ...Object.fromEntries(new FormData(form))});
});

function summaryRow(parameters, {stones, classes, sampled, black_wins: blackWins, favourite, near_even: nearEven}) {
  return html('tr', {'aria-current': String(stones) === parameters.stones && 'true'},
    html('th', {scope: 'row'}, html('a', {href: linkTo({...parameters, stones: String(stones), offset: ''})}, String(stones))),
    html('td', {}, `${sampled ? 'a sample of ' : ''}${classes.toLocaleString('en')}`),
    [blackWins, favourite, nearEven].map((share) => html('td', {class: 'estimated'}, `~${wholePercent(share)}`)));
}

// A tile gives games before the estimate.
function tile({contract, black_wins: chance, low, high, played, link, picture}) {
  const cells = contract.join(' ') || 'no stones';
  const {label} = appearance({estimate: {chance}});
  const figures = played ? [
    html('span', {'class': 'tag played', '--fill': 'var(--neutral)'}, `Black ${wholePercent(played.black_wins)}`),
    html('span', {}, `(${interval(played)}) in\u00a0${played.games}\u00a0games`),
    html('span', {class: 'quiet'}, `The estimate was ${label}`),
  ] : [html('span', {class: 'tag estimated'}, `Black ${label}`), html('span', {}, `(${interval({low, high})})`)];
  return html('li', {}, html('a', {class: 'tile', href: linkTo(link)},
    thumbnail(picture, cells), figures, html('span', {class: 'quiet'}, cells)));
}

export async function open(parameters) {
  $('page-atlas').hidden = false;
  $('atlas-source').textContent = 'Loading…';
  try {
    const table = await waitFor('atlas', parameters, job.restart());
    const {size, engine, note, summary, contracts} = table;
    const here = {near: '50', ...parameters, size};
    const numbers = new Set(['', ...summary.map(({stones}) => String(stones)), parameters.stones ?? '']);
    redraw(form.elements.stones, [...numbers].map((value) => html('option', {value}, value || 'any')));
    for (const field of form.elements) field.value = here[field.name] ?? '';
    $('to-atlas').hash = linkTo(here);
    $('atlas-source').textContent = `Estimated by ${engine}.`;
    $('atlas-note').textContent = note;
    redraw($('atlas-summary').tBodies[0], summary.map((row) => summaryRow(here, row)));
    showList('atlas', here, table, contracts.map(tile));
  } catch (error) {
    if (error.name === 'AbortError') return;
    $('atlas-source').textContent = '';
    $('atlas-note').textContent = '';
    redraw($('atlas-summary').tBodies[0], []);
    clearList('atlas');
    report(error);
  }
}

export const close = () => job.stop();
