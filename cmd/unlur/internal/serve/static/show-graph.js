// Draws one seat's chance over the whole game. Proved points are solid, estimates are hollow, and unknown
// ones leave a gap. The whole graph is one slider, since a long game leaves a finger no room for each move.

import {query} from './address.js';
import {$, count, redraw, setText, svg} from './dom.js';
import {goBy, goTo} from './game.js';
import {offer} from './show-game.js';
import {graphSeat, state} from './state.js';
import {describe, forOpponent, isDecided} from './values.js';

// The graph is drawn in pixels.
const [height, left, right, ceiling, floor] = [120, 42, 12, 8, 98];
const tickPixels = 34;

const chanceOf = ({result, estimate}) => ({win: 1, draw: 0.5, loss: 0}[result] ?? estimate?.chance);

const isProved = ({result, source}) => isDecided(result) && !source;

const width = () => $('graph').getBoundingClientRect().width;
const gap = () => Math.max(width() - left - right, 1) / Math.max(state.view.moves.length, 1);
const y = (chance) => floor - chance * (floor - ceiling);

// gameUpTo names the position after some of a view's moves.
const gameUpTo = ({link, moves}, ply) =>
  query({...link, moves: moves.slice(0, ply), ply: '', winner: '', resigned: ''});

// points are the server's. The running analysis has a better estimate of the current one, but a proof comes first.
function points() {
  const {view, graph, analysis} = state;
  const stillHolds = (ply) => graph?.points[ply] && gameUpTo(graph.view, ply) === gameUpTo(view, ply);
  const all = [0, ...view.moves].map((_, ply) => (stillHolds(ply) ? graph.points[ply] : {result: 'unknown'}));
  if (analysis && chanceOf(analysis.position) !== undefined && !isDecided(all[view.ply].result)) {
    all[view.ply] = view.seat === 1 ? analysis.position : forOpponent(analysis.position);
  }
  return graphSeat() === '1' ? all : all.map(forOpponent);
}

function axes(x, plies) {
  const every = [1, 2, 5, 10, 20, 50].find((moves) => moves * gap() >= tickPixels) ?? 100;
  return [
    ...[0, 0.5, 1].flatMap((chance) => [
      svg('line', {class: 'grid', x1: left, x2: width() - right, y1: y(chance), y2: y(chance)}),
      svg('text', {class: 'chance', x: left - 7, y: y(chance) + 4}, `${100 * chance}%`),
    ]),
    svg('text', {class: 'chance', x: left - 9, y: height - 4}, 'move'),
    ...plies.filter((ply) => ply % every === 0)
      .map((ply) => svg('text', {class: 'ply', x: x(ply), y: height - 4}, ply)),
  ];
}

// gaps says why some points are missing.
function gaps(values) {
  const {graph, graphing, view} = state;
  const blank = values.filter((value) => chanceOf(value) === undefined);
  if (!blank.length || !view.moves.length) return '';
  if (graphing) return `Searching: ${count(blank.length, 'point')} to go…`;
  if (!graph?.left) return `${count(blank.length, 'point')} blank: ${blank[0].note ?? 'the search failed'}.`;
  return `${count(graph.left, 'point')} blank: the server’s limit of ${view.max_seconds} s is too short for one.`;
}

export function showGraph() {
  const {view} = state;
  const seatName = (seat) => view.seats[seat - 1] ?? 'nobody (off)';
  offer('graph-seat', ['1', '2', 'off'], graphSeat(), seatName);
  $('graph-panel').hidden = graphSeat() === 'off';
  if ($('graph-panel').hidden) return;
  const values = points();
  const step = gap();
  const x = (ply) => left + ply * step;
  const known = values.map((value, ply) => ({value, ply, chance: chanceOf(value)}))
    .filter(({chance}) => chance !== undefined);
  const kind = (...ends) => (ends.every(({value}) => isProved(value)) ? 'proved' : 'estimated');
  const steps = known.slice(1).map((to, i) => [known[i], to]).filter(([from, to]) => to.ply === from.ply + 1);
  const reading = (ply) =>
    `${ply ? `After move ${ply}, ${view.moves[ply - 1]}` : 'At the start'}: ${describe(values[ply])}`;
  setText('graph-reading', reading(view.ply));
  setText('graph-gaps', gaps(values));
  Object.assign($('graph-slider'), {
    ariaValueMax: view.moves.length, ariaValueNow: view.ply, ariaValueText: reading(view.ply),
  });
  redraw($('graph'), [
    svg('g', {}, axes(x, [...values.keys()])),
    svg('line', {class: 'now', x1: x(view.ply), x2: x(view.ply), y1: 0, y2: floor + 4}),
    svg('g', {}, steps.map(([from, to]) =>
      svg('line', {class: `step ${kind(from, to)}`, x1: x(from.ply), y1: y(from.chance), x2: x(to.ply), y2: y(to.chance)}))),
    svg('g', {}, known.map((point) =>
      svg('circle', {class: kind(point), cx: x(point.ply), cy: y(point.chance), r: Math.min(3.5, step / 2)}))),
    svg('g', {}, values.map((_, ply) =>
      svg('rect', {'data-key': ply, 'x': x(ply) - step / 2, 'width': step, height}, svg('title', {}, reading(ply))))),
  ]);
}

export function listenToGraph() {
  const slider = $('graph-slider');
  let pointedAt;
  let isGoing = false;
  // A drag passes more moves than the server answers for, so only the latest is asked for.
  async function follow(event) {
    pointedAt = Math.round((event.clientX - slider.getBoundingClientRect().left - left) / gap());
    if (isGoing) return;
    isGoing = true;
    for (let reached; reached !== pointedAt;) {
      reached = pointedAt;
      await goTo(reached);
    }
    isGoing = false;
  }
  slider.addEventListener('click', follow);
  slider.addEventListener('pointermove', (event) => {
    if (event.buttons === 1 && Math.abs(event.movementX) > Math.abs(event.movementY)) follow(event);
  });
  slider.addEventListener('keydown', (event) => {
    const moves = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (!moves || event.altKey) return;
    event.preventDefault();
    goBy(moves);
  });
}
