// The page of the template catalogue.

import {linkTo} from './address.js';
import {Job, waitFor} from './api.js';
import {thumbnail} from './board.js';
import {$, html, redraw, report} from './dom.js';
import {clearList, showList} from './pager.js';
import {goalBands} from './trial.js';

const job = new Job();
const form = $('template-filter');

form.addEventListener('change', ({target}) => {
  if (target.name === 'size') form.elements.stone.value = '';
  location.hash = linkTo({page: 'templates', ...Object.fromEntries(new FormData(form))});
});

function tile({name, carrier, address, picture, marks, legend}) {
  const lookOf = (cell) => (marks[cell.name] ? {fill: 'var(--win)', symbol: marks[cell.name]} : {});
  return html('li', {}, html('a', {class: 'tile', href: linkTo({page: 'template', ...address})},
    thumbnail({...picture, bands: goalBands(picture, address)}, `Carrier ${carrier.join(' ')}`, {lookOf}),
    name,
    legend.filter(({sign}) => sign !== '•').map(({sign, text}) => html('span', {class: 'quiet'}, `${sign} ${text}`))));
}

export async function open(parameters) {
  $('page-templates').hidden = false;
  try {
    const list = await waitFor('templates', parameters, job.restart());
    redraw(form.elements.stone, ['', ...list.stones].map((value) => html('option', {value}, value || 'any')));
    for (const field of form.elements) field.value = {...parameters, size: list.size}[field.name] ?? '';
    $('to-templates').hash = linkTo(parameters);
    $('template-note').textContent = list.note;
    showList('template', parameters, list, list.templates.map(tile));
  } catch (error) {
    if (error.name === 'AbortError') return;
    clearList('template');
    report(error);
  }
}

export const close = () => job.stop();
