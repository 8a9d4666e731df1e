// Puts the values of moves into words, labels and fills. All are the mover's.

import {count, html} from './dom.js';

// percent never rounds an estimate to a certainty.
const percent = (chance) => Math.min(Math.max(Math.round(100 * chance), 1), 99);

export const wholePercent = (share) => `${Math.round(100 * share)}%`;

// interval writes a 95% interval.
export const interval = ({low, high}) => `${wholePercent(low)}\u00a0to\u00a0${wholePercent(high)}`;

const provedFills = {win: 'var(--win)', loss: 'var(--loss)', draw: 'var(--neutral)', foul: 'var(--loss)'};

// estimatedFill never gets as strong as a proof's. An exported picture has the same scale.
function estimatedFill(chance) {
  return `color-mix(in srgb, var(${chance < 0.5 ? '--loss' : '--win'}) ${Math.round(100 * Math.abs(chance - 0.5) / 0.75)}%, white)`;
}

// moveValue returns what is known of a move. A foul is known without any analysis.
export function moveValue({view, analysis}, move) {
  if (view.fouls.includes(move)) return {move, result: 'foul', note: 'it makes only the opponent’s shape'};
  return analysis?.moves.find((value) => value.move === move);
}

const mirrored = ({low, high}) => (low === undefined ? {} : {low: 1 - high, high: 1 - low});

export function forOpponent({result, estimate, source, note}) {
  return {
    result: {win: 'loss', loss: 'win'}[result] ?? result,
    estimate: estimate && {...estimate, chance: 1 - estimate.chance, ...mirrored(estimate)},
    source,
    note,
  };
}

export const isDecided = (result) => Object.hasOwn(provedFills, result);

// appearance returns the label of a value, its status and its fill.
export function appearance({result, estimate, source} = {}) {
  if (isDecided(result) && source) return {label: `${result}?`, fill: provedFills[result]};
  if (isDecided(result)) return {label: result, status: 'proved', fill: provedFills[result]};
  if (estimate) return {label: `~${percent(estimate.chance)}%`, status: 'estimated', fill: estimatedFill(estimate.chance)};
  return result === 'safe' ? {label: 'open'} : {};
}

export function tag(value) {
  const {label = 'unknown', status = '', fill} = appearance(value);
  return html('span', {class: `tag ${status}`, '--fill': fill}, label);
}

// basis says what a value rests on.
export function basis({result, estimate, note, source}) {
  const parts = [];
  if (source) parts.push(`${source}, not proved here`);
  else if (isDecided(result)) parts.push('proved');
  if (estimate?.games) parts.push(`95% interval ${interval(estimate)}, from ${count(estimate.games, 'game')}`);
  else if (estimate?.low !== undefined) parts.push(`95% interval ${interval(estimate)}, by a fit to games`);
  else if (estimate) parts.push(`the engine’s opinion after ${count(estimate.playouts, 'visit')}`);
  return [...parts, note].filter(Boolean).join('; ');
}

export function describe(value) {
  const {label = 'unknown', status} = appearance(value);
  return [status === 'estimated' ? `estimated ${label}` : label, basis(value)].filter(Boolean).join(', ');
}
