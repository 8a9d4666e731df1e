// Package stored lets a search read and write a store on disk, and keeps the bookmarks of searches that were stopped.
package stored

import (
	"sync"
	"sync/atomic"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/core"
	"unlur/tt"
)

// Results are one solver's use of its store, which may be nil.
//
// An imported record is a claim, not a proof. Once a search has used one, anything
// in the solver's table may rest on it: positions, and lemmas that settle other
// positions in later calls. So from then on the solver is tainted, and whatever
// the solver finds by search counts as imported, until the table is cleared.
type Results struct {
	Store *tt.Store
	// ProvedOnly makes imported records count as absent.
	ProvedOnly bool
	// NoLemmas keeps a search to the records of the very positions that it meets, and stores only costly ones.
	// That suits a certificate, which would have to search for the proof of each lemma.
	NoLemmas bool
	Tainted  atomic.Bool
	// Used is set once some result was imported.
	Used atomic.Bool

	mu    sync.Mutex
	scans map[scanKey]*scan
}

type scanKey struct {
	board      *game.Board
	drawGoesTo game.Colour
}

// A scan is how far a board's lemmas have been recalled.
type scan struct {
	last game.Position
	done bool
}

// Forget follows the clearing of the solver's tables.
func (s *Results) Forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.scans = nil
	s.Tainted.Store(false)
}

// Basis returns that of whatever a search finds now.
func (s *Results) Basis() basis.Basis { return basis.Proved.ImportedIf(s.Tainted.Load()) }

// MayImport reports whether the solver may have used an imported record, or may yet.
func (s *Results) MayImport() bool {
	return s.Store != nil && !s.ProvedOnly && s.Store.MayHoldImported()
}

// LookUp returns the stored record of p, if the solver can use it.
func (s *Results) LookUp(p game.Position) (tt.Lemma, bool) {
	if s.Store == nil {
		return tt.Lemma{}, false
	}
	l, ok := s.Store.GetLemma(p)
	if !ok || s.ProvedOnly && l.Basis != basis.Proved || l.Validate(p) != nil {
		return tt.Lemma{}, false
	}
	return l, true
}

// Keep stores the result of a search, unless a false import has made nonsense of it.
func (s *Results) Keep(p game.Position, l tt.Lemma) {
	if s.Store == nil || l.Basis.IsImported() && l.Validate(p) != nil {
		return
	}
	s.Store.PutLemma(p, l)
}

// Get returns the stored verdict of a position inside a search.
func (s *Results) Get(p game.Position, drawGoesTo game.Colour) (core.Verdict, bool) {
	l, ok := s.LookUp(p)
	if !ok {
		return core.Verdict{Move: game.NoCell}, false
	}
	if l.Basis != basis.Proved {
		s.Tainted.Store(true) // before the verdict can reach the table, where other threads see it
	}
	return VerdictOf(p, l, drawGoesTo), true
}

// Recall returns the next few of the lemmas that were proved here for a board, and false once there are no more.
func (s *Results) Recall(b *game.Board, drawGoesTo game.Colour) (lemmas []core.Lemma, more bool) {
	const few = 4096
	if s.Store == nil || s.NoLemmas {
		return nil, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.scanOf(scanKey{b, drawGoesTo})
	if at.done {
		return nil, false
	}
	seen := 0
	s.Store.EachLemma(b, at.last, func(p game.Position, l tt.Lemma) bool {
		if l.Basis == basis.Proved && l.Validate(p) == nil {
			lemmas = append(lemmas, core.Lemma{Origin: p, Verdict: VerdictOf(p, l, drawGoesTo), Nodes: l.Nodes})
		}
		at.last = p
		seen++
		return seen < few
	})
	at.done = seen < few
	return lemmas, !at.done
}

func (s *Results) scanOf(k scanKey) *scan {
	if s.scans == nil {
		s.scans = map[scanKey]*scan{}
	}
	if s.scans[k] == nil {
		s.scans[k] = &scan{}
	}
	return s.scans[k]
}

// LeastNodes returns the cost from which a verdict is worth storing.
func (s *Results) LeastNodes() uint64 {
	const costly = 5000
	if s.NoLemmas {
		return max(costly, s.Store.LeastNodes())
	}
	return s.Store.LeastNodes()
}

// Observe stores what a search has just proved.
func (s *Results) Observe(p core.Progress) {
	if l := p.Lemma; l != nil {
		s.Put(l.Origin, p.DrawGoesTo, l.Verdict, l.Nodes)
	}
}

// Put stores a verdict, unless it is a win that may be only a draw.
func (s *Results) Put(p game.Position, drawGoesTo game.Colour, v core.Verdict, nodes uint64) {
	l := tt.Lemma{Record: RecordOf(p.ToMove, v), Pairs: v.Pairs, Harmless: v.Harmless}
	if p.Board.Goals().AllowsDraws() && l.Winner == drawGoesTo.Wins() {
		return
	}
	l.Nodes, l.Basis = nodes, s.Basis()
	s.Keep(p, l)
}

// RecordOf returns a verdict without its pairs and its harmless cells. The caller sets the basis.
func RecordOf(toMove game.Colour, v core.Verdict) tt.Record {
	winner := toMove
	if !v.MoverWins {
		winner = toMove.Other()
	}
	return tt.Record{Winner: winner.Wins(), Move: v.Move, Zone: v.Empty.Union(v.Loser)}
}

// VerdictOf returns the record of p as a search sees it.
func VerdictOf(p game.Position, l tt.Lemma, drawGoesTo game.Colour) core.Verdict {
	if l.Move != game.NoCell {
		// A lemma plays this move wherever its zone is empty, so the zone must hold it.
		l.Zone = l.Zone.With(l.Move)
	}
	winner, decisive := l.Winner.Winner()
	if !decisive {
		winner = drawGoesTo
	}
	v := core.Verdict{MoverWins: winner == p.ToMove, Move: l.Move, Pairs: l.Pairs, Harmless: l.Harmless}
	v.Empty = l.Zone.Intersect(p.Empty())
	if !v.MoverWins {
		v.Move = game.NoCell // It only holds a draw.
	}
	// A Hex win needs no stone of the loser, and one that the fill-in placed would keep the zone from refuting a move.
	if p.Board.Kind() == game.Hex {
		v.Harmless = p.Board.Cells()
	} else {
		v.Loser = l.Zone.Intersect(p.Stones[winner.Other()])
	}
	return v
}
