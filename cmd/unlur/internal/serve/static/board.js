// Draws a board from the server's geometry.

import {redraw, svg} from './dom.js';

const unit = 100;
const compactPixels = 38;
const tinyPixels = 24;
const bandReach = 0.85; // from the centre of a border cell
const radius = unit / Math.sqrt(3);

const hexagon = (scale) => [0, 1, 2, 3, 4, 5]
  .map((i) => `${scale * radius * Math.sin(i * Math.PI / 3)},${scale * radius * Math.cos(i * Math.PI / 3)}`).join(' ');

export const line = ({from, to}, classes) =>
  svg('line', {class: classes, x1: from.x * unit, y1: from.y * unit, x2: to.x * unit, y2: to.y * unit});

const place = ({x, y}) => `translate(${x * unit} ${y * unit})`;

// A white band or bond is a dark line with a light one on top.
const outlined = (segment, classes) => [line(segment, classes), segment.colour === 'white' && line(segment, `${classes} hollow`)];

// viewBox always leaves room for bands, so that the board stays in place when some appear.
function viewBox({cells, coordinates}) {
  const reaches = [...cells.map((cell) => [cell, bandReach]), ...coordinates.map((coordinate) => [coordinate, 0.3])];
  const extent = (axis) => {
    const low = Math.min(...reaches.map(([point, reach]) => point[axis] - reach));
    return [low * unit, (Math.max(...reaches.map(([point, reach]) => point[axis] + reach)) - low) * unit];
  };
  const [[x, width], [y, height]] = [extent('x'), extent('y')];
  return `${x} ${y} ${width} ${height}`;
}

function ground(cell, look) {
  return svg('g', {transform: place(cell), class: look.closed && 'closed', '--fill': look.fill},
    svg('polygon', {class: 'hex', points: hexagon(1)}),
    look.status === 'estimated' && svg('polygon', {class: 'frame', points: hexagon(0.88)}));
}

// A compact cell has no room for a per cent sign, and a tiny one none for its name.
function figure(cell, look, {compact, tiny}) {
  if (!look.attributes && !look.symbol && !cell.stone) return false;
  const named = look.name && !cell.stone && !tiny;
  const [nameY, labelY] = compact ? [-12, 24] : [-20, 13];
  const unnamedY = look.sublabel ? 2 : 11;
  const classes = `cell ${cell.stone ?? ''} ${look.legal ? 'legal' : ''} ${look.deciding ? 'deciding' : ''}`;
  return svg('g', {'transform': place(cell), 'class': classes, '--fill': look.fill, ...look.attributes},
    look.attributes && svg('polygon', {points: hexagon(1), fill: 'transparent'}),
    cell.stone && svg('circle', {class: 'stone', r: 41}),
    look.latest && svg('circle', {class: 'latest', r: look.label ? 35 : 15}),
    named && svg('text', {class: 'name', y: look.label ? nameY : 8}, cell.name),
    look.label && svg('text', {class: `label ${look.status ?? ''}`, y: named ? labelY : unnamedY}, compact ? look.label.replace('%', '') : look.label),
    look.sublabel && svg('text', {class: 'sublabel', y: 26}, look.sublabel),
    look.symbol && svg('text', {class: 'symbol', y: 17}, look.symbol),
    look.sign && svg('text', {class: 'label', y: 40}, look.sign),
    look.attributes && svg('polygon', {class: 'cursor', points: hexagon(0.92)}));
}

function badge({from, to, label}) {
  return svg('g', {transform: place({x: (from.x + to.x) / 2, y: (from.y + to.y) / 2})},
    svg('circle', {class: 'badge', r: 16}), svg('text', {class: 'badge-text', y: 8}, label));
}

// drawBoard fills an svg element. lookOf says what each cell shows beside its stone.
export function drawBoard(element, picture, {lookOf = () => ({}), bonds = [], links = []} = {}) {
  const looks = picture.cells.map(lookOf);
  element.classList.toggle('linked', links.length > 0);
  element.setAttribute('viewBox', viewBox(picture));
  const pixels = element.isConnected ? element.getScreenCTM()?.a * unit : Infinity;
  const room = {compact: pixels < compactPixels, tiny: pixels < tinyPixels};
  element.classList.toggle('compact', room.compact);
  redraw(element, [
    svg('g', {'aria-hidden': true},
      picture.bands.flatMap((band) => outlined(band, `band ${band.kind ?? ''}`)),
      picture.coordinates.map((c) => svg('text', {class: 'coordinate', x: c.x * unit, y: c.y * unit + 9}, c.text)),
      picture.cells.map((cell, i) => ground(cell, looks[i])),
      bonds.flatMap((bond) => outlined(bond, 'bond')),
      links.map((link) => line(link, `link ${link.stroke}`))),
    svg('g', {}, picture.cells.map((cell, i) => figure(cell, looks[i], room))),
    svg('g', {'aria-hidden': true}, links.filter((link) => link.label).map(badge)),
  ]);
  return element;
}

export const thumbnail = (picture, description, layers) =>
  drawBoard(svg('svg', {role: 'img', 'aria-label': description}), picture, layers);

export const touch = (a, b) => Math.abs(Math.hypot(a.x - b.x, a.y - b.y) - 1) < 0.1;

// bondsOf returns a bar between each two neighbouring stones of one colour.
export function bondsOf(cells) {
  const stones = cells.filter((cell) => cell.stone);
  return stones.flatMap((from, i) => stones.slice(0, i)
    .filter((to) => to.stone === from.stone && touch(from, to)).map((to) => ({from, to, colour: from.stone})));
}

// decidingLook marks a cell of the chain that has ended a game, or made a connection.
export const decidingLook = {deciding: true, fill: 'var(--deciding)'};

export const decidingBands = (bands) => bands.map((band) => ({...band, kind: 'deciding'}));

// fitted leaves out the coordinates for which a phone has no room: the cells hold their own names there.
export function fitted(picture) {
  if (!matchMedia('(max-width: 30rem)').matches) return picture;
  const isHexagon = picture.coordinates.some(({text}) => /^[a-z]\d/.test(text));
  const holdsNames = isHexagon && picture.cells.length <= 91;
  return {...picture, coordinates: picture.coordinates.filter(({text}) => !holdsNames && (!isHexagon || text.length === 1))};
}
