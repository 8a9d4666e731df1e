// Keeps the server's searches in step with the state: each runs for as long as the state calls for it.

import {query} from './address.js';
import {follow, get, Job, persist} from './api.js';
import {report} from './dom.js';
import {playForEngine} from './game.js';
import {searchSeconds, state, update} from './state.js';
import {describe} from './values.js';

// Each search says which parameters it wants now, if any, what to forget when they change, and how to run.
const searches = [
  {
    wanted: ({view, settings, thinking}) => settings.values && !thinking && view.phase !== 'over' && view.link,
    reset: (running) => ({analysis: null, searching: running}),
    run: (parameters, signal) => follow('analysis', parameters, signal, (analysis) => update({analysis})),
    ended: {searching: false},
  },
  {
    wanted: ({view, settings}) => settings.connections && {...view.link, colour: settings.connections},
    reset: () => ({connections: null}),
    run: async (parameters, signal) => update({connections: await get('connections', parameters, signal)}),
  },
  {
    // A new proof of the position may decide other points too, so it draws the graph again.
    // Its points have budgets of their own, so it is not held to the time of the settings.
    wanted: ({view, settings, thinking, analysis}) => settings.graph !== 'off' && !thinking && view.moves.length > 0 &&
      {...view.link, result: analysis?.position.result ?? 'unknown', seconds: view.max_seconds},
    reset: (running) => ({graphing: running}),
    run: fillGraph,
    ended: {graphing: false},
  },
  {
    wanted: ({view, thinking}) => thinking && view.link,
    run: think,
    failed: {thinking: false},
  },
].map((search) => ({...search, job: new Job(), key: ''}));

// fillGraph asks again for as long as the server's limit on time leaves fewer points out than before.
async function fillGraph(parameters, signal) {
  const {view} = state;
  for (let before = Infinity; ; before = state.graph.left) {
    await follow('chances', parameters, signal, ({points, left}) => update({graph: {points, left, view}}));
    if (state.graph.left === 0 || state.graph.left >= before) return;
  }
}

async function think(parameters, signal) {
  const asked = state.view.link;
  const value = await get('move', parameters, signal);
  const hint = state.settings.values && value.result !== 'unknown' ? ` (${describe(value)})` : '';
  await playForEngine(asked, value.move, `The engine played ${value.move}${hint}.`);
}

async function start(search, parameters) {
  const signal = search.job.restart();
  try {
    await persist(() => search.run(parameters, signal), signal);
  } catch (error) {
    if (signal.aborted) return;
    report(error);
    update(search.failed ?? {});
  }
  if (!signal.aborted) update(search.ended ?? {});
}

export function syncSearches() {
  for (const search of searches) {
    const wanted = search.wanted(state);
    const parameters = wanted && {seconds: searchSeconds(), ...wanted};
    const key = parameters ? query(parameters) : '';
    if (key === search.key) continue;
    search.key = key;
    search.job.stop();
    update(search.reset?.(Boolean(parameters)) ?? {});
    if (parameters) start(search, parameters);
  }
}

export function stopSearches() {
  for (const search of searches) {
    search.key = '';
    search.job.stop();
    update(search.reset?.(false) ?? {});
  }
}
