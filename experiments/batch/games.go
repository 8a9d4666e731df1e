package batch

import (
	"context"
	"slices"
	"strings"
	"sync"

	"unlur/solver/estimate"
	"unlur/solver/split"
)

const (
	gamePrefix = "game"
	// gameSlots is how many games a [Cluster] asks for at once, and so the most threads that it keeps busy.
	gameSlots = 4096
)

func isGame(id split.TaskID) bool { return strings.HasPrefix(string(id), gamePrefix) }

// games are those for which the callers of a [Cluster] wait. The coordinator's loop shares them with the callers.
type games struct {
	mu      sync.Mutex
	waiting map[split.TaskID][]*wantedGame
	// unsent and unwanted are the changes that the queue still needs.
	unsent, unwanted []split.TaskID
}

type wantedGame struct {
	setup  estimate.Setup
	played chan estimate.Game
}

// Slots implements [estimate.Host].
func (c *Cluster) Slots() int { return gameSlots }

// Play implements [estimate.Host]: some worker plays the game.
func (c *Cluster) Play(ctx context.Context, s estimate.Setup) (estimate.Game, error) {
	id, wanted := split.TaskID(gamePrefix+s.Hash()), &wantedGame{s, make(chan estimate.Game, 1)}
	c.games.add(id, wanted)
	c.proofs.wakeUp()
	select {
	case g := <-wanted.played:
		return g, nil
	case <-ctx.Done():
		c.games.remove(id, wanted)
		c.proofs.wakeUp()
		return estimate.Game{}, ctx.Err()
	}
}

func (g *games) add(id split.TaskID, wanted *wantedGame) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting[id], g.unsent = append(g.waiting[id], wanted), append(g.unsent, id)
}

func (g *games) remove(id split.TaskID, wanted *wantedGame) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting[id] = slices.DeleteFunc(g.waiting[id], func(w *wantedGame) bool { return w == wanted })
	if len(g.waiting[id]) == 0 {
		delete(g.waiting, id)
		g.unwanted = append(g.unwanted, id)
	}
}

// order drops the games that nobody waits for, and fills the window with others.
func (g *games) order(o *orders, sent map[split.TaskID]*sentTask, window int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, id := range g.unwanted {
		if sent[id] != nil && g.waiting[id] == nil {
			delete(sent, id)
			o.needless = append(o.needless, id)
		}
	}
	g.unwanted = nil
	for ; len(g.unsent) > 0 && len(sent) < window; g.unsent = g.unsent[1:] {
		if id := g.unsent[0]; sent[id] == nil && g.waiting[id] != nil {
			sent[id], o.tasks = &sentTask{game: g.waiting[id][0].setup.Encode()}, append(o.tasks, id)
		}
	}
}

// accept hands a worker's answer to those who wait for it, if anybody still does.
func (g *games) accept(id split.TaskID, answer []byte) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, wanted := range g.waiting[id] {
		played, err := wanted.setup.DecodeGame(answer)
		if err != nil {
			return err
		}
		wanted.played <- played
	}
	delete(g.waiting, id)
	return nil
}

// play answers the task of a game. There is no answer if ctx ends first.
func (w *worker) play(ctx context.Context, task []byte) ([]byte, error) {
	setup, err := estimate.DecodeSetup(task, w.Models)
	if err != nil {
		return nil, err
	}
	g, err := setup.Play(ctx, w.Solver)
	switch {
	case ctx.Err() != nil:
		return nil, nil
	case err != nil:
		return nil, err
	}
	return g.Encode(), nil
}
