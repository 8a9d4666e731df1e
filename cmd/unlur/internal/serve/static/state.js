// The one state of the board page. Its position and settings are also its address; the rest follows from them.

export const state = {
  view: null, // the server's description of the position
  settings: null,
  thinking: false, // whether the engine is asked for the next move
  analysis: null,
  searching: false,
  connections: null,
  graph: null, // {points, left, view}, which may be of an earlier view until the next one comes
  graphing: false,
  message: '', // why a move was refused, or what the engine played
  recordNote: null, // {text, failed}, on the record that was opened last
  badAddress: null, // why the board is not the one of the address
  unconfirmed: '', // the id of a list in which the keys have marked a choice that is not made yet
};

const defaults = {engine: '', values: true, chains: false, numbers: false, connections: '', graph: '', seconds: 5};

export const isSetting = (name) => Object.hasOwn(defaults, name);

// settingsIn reads the settings of an address. One that is absent or makes no sense has its default.
export function settingsIn(parameters) {
  const oneOf = (name, choices) => (choices.includes(parameters[name]) ? parameters[name] : defaults[name]);
  const flag = (name) => String(oneOf(name, ['true', 'false'])) === 'true';
  return {
    engine: oneOf('engine', ['1', '2']),
    values: flag('values'),
    chains: flag('chains'),
    numbers: flag('numbers'),
    connections: oneOf('connections', ['black', 'white']),
    graph: oneOf('graph', ['1', '2', 'off']),
    seconds: Number(parameters.seconds) > 0 ? Number(parameters.seconds) : defaults.seconds,
  };
}

export function address(link = state.view.link, settings = state.settings) {
  const chosen = Object.entries(settings).filter(([name, value]) => value !== defaults[name]);
  return {...link, ...Object.fromEntries(chosen)};
}

// searchSeconds is the time of the settings, within the server's limit.
export const searchSeconds = () => Math.min(state.settings.seconds, state.view.max_seconds);

export const isEnginesTurn = ({seat, phase}) => phase !== 'over' && state.settings.engine === String(seat);

// engineMovesNow holds only at the end of an unfinished game, so that the engine never replaces a move unasked.
export const engineMovesNow = (view) =>
  isEnginesTurn(view) && view.ply === view.moves.length && !view.link.winner && !view.link.resigned;

// firstTurn is the ply at which Undo stops: the user's first turn.
export const firstTurn = () => (state.settings.engine === '1' ? 1 : 0);

// graphSeat is the seat whose chance the graph shows. By default it is the user's.
export const graphSeat = () => state.settings.graph || (state.settings.engine === '1' ? '2' : '1');

// showsChains also holds for connections, whose list names the chains by their letters.
export const showsChains = () => state.settings.chains || state.settings.connections !== '';

let listener = () => {};
let pending = false;

export function onUpdate(callback) { listener = callback; }

// update changes the state. The listener hears of it once the changes of the moment are all made.
export function update(changes) {
  Object.assign(state, changes);
  if (pending) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    listener();
  });
}
