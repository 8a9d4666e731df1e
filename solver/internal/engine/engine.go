// Package engine puts the search behind the interfaces of package core, which speak of boards and not of arenas.
package engine

import (
	"sync"
	"unsafe"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/certify"
	"unlur/solver/internal/core"
	"unlur/solver/internal/guide"
	"unlur/solver/internal/record"
	"unlur/solver/internal/search"
)

// Room is the most cells that a board can have.
const Room = arena.Room

type engine struct {
	*search.Memory
	config core.Config
	guides sync.Pool // of *guide.Guide

	mu     sync.Mutex
	arenas map[arenaKey]*arena.Arena
}

type arenaKey struct {
	board      *game.Board
	drawGoesTo game.Colour
}

// New returns an engine. The caller must close it.
func New(config core.Config) (core.Engine, error) {
	memory, err := search.NewMemory(config.Memory, config.Method == core.Plain)
	if err != nil {
		return nil, err
	}
	e := &engine{Memory: memory, config: config, arenas: map[arenaKey]*arena.Arena{}}
	e.guides.New = func() any { return new(guide.Guide) }
	return e, nil
}

// arenaFor returns the same arena for the same board, so that a search finds the table entries of earlier ones.
func (e *engine) arenaFor(b *game.Board, drawGoesTo game.Colour) *arena.Arena {
	key := arenaKey{b, drawGoesTo}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.arenas[key] == nil {
		e.arenas[key] = arena.New(b, drawGoesTo)
	}
	return e.arenas[key]
}

func (e *engine) Guess(p game.Position) float64 {
	g := e.guides.Get().(*guide.Guide)
	defer e.guides.Put(g)
	a := e.arenaFor(p.Board, game.White)
	g.Reset(a, core.GuidesFor(p.Board, core.Switches{}))
	return g.Value(a.Position(p))
}

func (e *engine) NewWorker() core.Worker {
	return worker{e, search.NewWorker(e.Memory, e.config.Switches, e.config.Nodes)}
}

func (e *engine) WorkerBytes() int64 { return int64(unsafe.Sizeof(search.Worker{})) }

type worker struct {
	engine *engine
	search *search.Worker
}

func (w worker) Nodes() uint64 { return w.search.Nodes }

func (w worker) jobOf(job core.Job) *search.Job {
	a := w.engine.arenaFor(job.Position.Board, job.DrawGoesTo)
	return &search.Job{
		Arena: a, Root: a.Position(job.Position), Stopped: job.Stopped, Shared: job.Shared,
		Store: job.Store, Bookmark: job.Bookmark, Guides: job.Guides, Report: job.Report,
	}
}

func (w worker) Search(job core.Job) (core.Verdict, bool) {
	inner := w.jobOf(job)
	run := w.search.DFPN
	switch w.engine.config.Method {
	case core.AlphaBeta:
		run = w.search.AlphaBeta
	case core.Plain:
		run = w.search.Plain
	case core.DFPN:
	}
	v, proved := run(inner)
	return v.OnBoard(inner.Arena), proved
}

func (w worker) Certify(h record.Header, job core.Job, prove func(game.Position) (core.Verdict, bool)) ([]byte, error) {
	return certify.Prove(h, w.oracle(job, prove))
}

func (w worker) oracle(job core.Job, prove func(game.Position) (core.Verdict, bool)) certify.Oracle {
	a := w.engine.arenaFor(job.Position.Board, job.DrawGoesTo)
	oracle := certify.Oracle{Arena: a, Known: w.search.Known(a, a.Position(job.Position)), Switches: w.engine.config.Switches, Stopped: job.Stopped}
	oracle.Search = func(p arena.Position) (search.Verdict, bool) {
		v, proved := prove(a.BoardPosition(p))
		return search.VerdictOn(a, v), proved
	}
	return oracle
}
