// The board page. Controls change the game, the game changes the state, and
// the searches and all that is drawn follow the state.

import {listen} from './controls.js';
import {$} from './dom.js';
import {enter, leave} from './game.js';
import {stopSearches, syncSearches} from './searches.js';
import {cursor, showBoard} from './show-board.js';
import {showEarlierGames} from './show-earlier.js';
import {showGame} from './show-game.js';
import {showGraph} from './show-graph.js';
import {showValues} from './show-values.js';
import {onUpdate, state, update} from './state.js';

let active = false;
let listed; // the view beside which the earlier games were last drawn

function refresh() {
  if (!active || !state.view) return;
  syncSearches();
  $('page-board').hidden = false;
  showGame();
  showBoard();
  showValues();
  showGraph();
  if (listed !== state.view) showEarlierGames();
  listed = state.view;
}

onUpdate(refresh);
addEventListener('resize', refresh);
listen();

export function open(parameters) {
  active = true;
  enter(parameters);
}

export function close() {
  active = false;
  leave();
  stopSearches();
  cursor.reset();
  update({view: null, graph: null, badAddress: null});
}
