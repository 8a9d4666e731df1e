// Package engine wires the search to its guide and to the builder of certificates. It puts
// them behind the interfaces of package core, which speak of boards and not of arenas.
package engine

import (
	"sync"
	"unsafe"

	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/certify"
	"unlur/solver/internal/core"
	"unlur/solver/internal/guide"
	"unlur/solver/internal/order"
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
	e.guides.New = func() any { return &guide.Guide{Own: config.Guide} }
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
	g.Reset(a)
	return g.Value(a.Position(p))
}

func (e *engine) NewWorker() core.Worker {
	w := &worker{engine: e, search: search.NewWorker(e.Memory, e.config.Disabled, e.config.Nodes)}
	w.guide.NoModel, w.guide.Own = e.config.Disabled.Has(core.Model), e.config.Guide
	return w
}

func (e *engine) WorkerBytes() int64 {
	return int64(unsafe.Sizeof(search.Worker{}) + unsafe.Sizeof(worker{}))
}

type worker struct {
	engine *engine
	search *search.Worker
	guide  guide.Guide
}

func (w *worker) Nodes() uint64 { return w.search.Nodes }

// prepare puts a job on its arena, and points the worker's guide at it.
func (w *worker) prepare(job core.Job) *search.Job {
	a := w.engine.arenaFor(job.Position.Board, job.DrawGoesTo)
	w.guide.Reset(a)
	return &search.Job{Job: job, Arena: a, Guide: &w.guide}
}

func (w *worker) Search(job core.Job) (core.Verdict, bool) {
	inner := w.prepare(job)
	v, proved := w.run(inner, order.NoLimits)
	return v.OnBoard(inner.Arena), proved
}

// run searches by the engine's method. Only df-pn has limits.
func (w *worker) run(job *search.Job, limits order.Limits) (search.Verdict, bool) {
	switch w.engine.config.Method {
	case core.AlphaBeta:
		return w.search.AlphaBeta(job)
	case core.Plain:
		return w.search.Plain(job)
	default:
		return w.search.DFPNWithin(job, limits)
	}
}

func (w *worker) Certify(
	h record.Header, job core.Job, prove func(game.Position) (core.Verdict, bool),
) ([]byte, error) {
	return certify.Prove(h, w.oracle(job, prove))
}

func (w *worker) oracle(job core.Job, prove func(game.Position) (core.Verdict, bool)) certify.Oracle {
	inner := w.prepare(core.Job{Position: job.Position, DrawGoesTo: job.DrawGoesTo})
	a := inner.Arena
	oracle := certify.Oracle{Tables: w.search.Tables(inner), Arena: a, Disabled: w.engine.config.Disabled}
	oracle.Stopped, oracle.Search = job.IsStopped, func(p arena.Position) (search.Verdict, bool) {
		v, proved := prove(a.BoardPosition(p))
		return search.VerdictOn(a, v), proved
	}
	return oracle
}
