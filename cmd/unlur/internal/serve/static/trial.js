// The page of one template, on which the user tries intrusions. Its whole state is its address.

import {linkTo, readAddress} from './address.js';
import {Job, waitFor} from './api.js';
import {bondsOf, decidingLook, drawBoard, fitted} from './board.js';
import {Cursor} from './cursor.js';
import {$, enable, html, redraw, report, setText} from './dom.js';

const job = new Job();
let trial; // the server's description
let waiting = false; // for that of a newer address

// goalBands are dashed if either side will do.
export const goalBands = ({bands}, {goal}) => bands.map((band) => ({...band, kind: goal === 'either' ? 'either' : ''}));

const intrusions = () => trial.played.map(({intrusion}) => intrusion);

const replyTo = (name) => trial.replies.find(({intrusion}) => intrusion === name)?.reply;

function goTo(list) {
  const hash = linkTo({...readAddress(), intrusions: list});
  if (hash === location.hash) open(readAddress()); // its request has failed
  else location.hash = hash;
}

// The marks of forcing intrusions hold for the first intrusion only.
const forcingMark = (name) => (trial.played.length === 0 && trial.template.marks[name] !== '•' ? trial.template.marks[name] : undefined);

function describeCell({name, stone}) {
  if (stone) return `${name}: ${stone} stone`;
  if (trial.chain.length) return `${name}: the connection is made already`;
  if (!replyTo(name)) return `${name} is outside the carrier: a white stone there needs no reply`;
  const forcing = trial.template.legend.find(({sign}) => sign === forcingMark(name));
  return `If White plays ${name}, Black replies ${replyTo(name)}${forcing ? `; ${forcing.text}` : ''}`;
}

function point(name) {
  const cell = trial.picture.cells.find((candidate) => candidate.name === name);
  setText('trial-detail', cell ? describeCell(cell) : '');
}

// intrude does nothing while the last intrusion still waits for its reply.
function intrude(name) {
  if (!waiting) goTo([...intrusions(), name]);
}

const cursor = new Cursor($('trial-board'), {
  onChoose: (name) => (replyTo(name) ? intrude(name) : point(name)),
  onPoint: point,
});

function lookOf(cell) {
  const reply = replyTo(cell.name);
  return {
    name: true,
    label: reply ? `→${reply}` : cell.number && String(cell.number),
    sign: forcingMark(cell.name),
    fill: reply && 'var(--win)',
    ...(trial.chain.includes(cell.name) && decidingLook),
    legal: Boolean(reply),
    attributes: cursor.attributes(cell.name, Boolean(reply), describeCell(cell)),
  };
}

function status() {
  const last = trial.played.at(-1);
  const exchange = last ? `White ${last.intrusion}, Black ${last.reply}. ` : '';
  if (trial.chain.length) return `${exchange}Black has made the connection.`;
  return `${exchange}${last ? 'It still holds: try another' : 'You are White. Try to cut it: choose a'} blue cell.`;
}

function show() {
  if (!trial) return;
  const {template, picture, chain, played} = trial;
  $('page-template').hidden = false;
  setText('trial-name', `Template: ${template.name}`);
  setText('trial-guarantee', trial.guarantee);
  setText('trial-status', status());
  setText('trial-detail', '');
  for (const id of ['trial-undo', 'trial-restart']) enable(id, played.length > 0);
  const forcing = played.length ? [] : template.legend.filter(({sign}) => sign !== '•');
  redraw($('trial-forcing'), forcing.map(({sign, text}) => html('li', {}, `${sign} ${text}`)));
  cursor.setCells(picture.cells, template.address.stone);
  drawBoard($('trial-board'), {...fitted(picture), bands: goalBands(picture, template.address)}, {
    lookOf,
    bonds: bondsOf(picture.cells.filter(({name}) => chain.includes(name))),
  });
}

$('trial-undo').addEventListener('click', () => goTo(intrusions().slice(0, -1)));
$('trial-restart').addEventListener('click', () => goTo([]));
addEventListener('resize', show);

export async function open(parameters) {
  const signal = job.restart();
  waiting = true;
  try {
    trial = await waitFor('template', parameters, signal);
    show();
  } catch (error) {
    report(error);
  }
  if (!signal.aborted) waiting = false;
}

export function close() {
  job.stop();
  cursor.reset();
  trial = undefined;
}
