package core

import "unlur/game"

// An Observer follows a search, and cannot change it. The store,
// the bookmark of a long search, the cluster and the guide's training are observers.
type Observer interface {
	// LeastNodes returns the cost from which a position is of interest.
	LeastNodes() uint64
	// Observe is called each time that the search goes down from such a position, or leaves it.
	Observe(Progress)
}

// Progress is what a search knows of one position.
type Progress struct {
	Attempt
	// FilledIn is the position after Hex's fill-in, whose moves are the ones that get searched.
	FilledIn   game.Position
	DrawGoesTo game.Colour
	Proved     bool
	// Lemma is the result, if the search has just proved it. It is nil for one that the tables had already.
	Lemma *Lemma
	// Live holds the moves of an open position that no rule and no search has refuted yet.
	Live game.Set
	// Guided is set if the guide has been asked about the position.
	Guided bool
}

// An Attempt is how far the search of a position has come. Another search can go on from it, to order its work.
type Attempt struct {
	Position game.Position
	Numbers
	Nodes uint64
	// Visited are the moves that have been searched.
	Visited game.Set
}

// Numbers are df-pn's estimates of the work to prove that the mover wins, and that it loses.
type Numbers struct{ Proof, Disproof float32 }

// Findings are what one search tells another. A lemma comes after those that it rests on.
type Findings struct {
	Lemmas   []Lemma
	Attempts []Attempt
}

// A Log is an [Observer] that collects [Findings], for one thread.
type Log struct {
	// LeastLemma and LeastAttempt are the costs from which it keeps a result, and an open position.
	LeastLemma, LeastAttempt uint64

	lemmas   []Lemma
	reached  []game.Position
	attempts map[game.Position]Attempt
}

// LeastNodes implements [Observer].
func (l *Log) LeastNodes() uint64 { return min(l.LeastLemma, l.LeastAttempt) }

// Observe implements [Observer].
func (l *Log) Observe(p Progress) {
	switch {
	case p.Proved:
		delete(l.attempts, p.Position)
		if p.Lemma != nil && p.Nodes >= l.LeastLemma {
			if last := len(l.lemmas) - 1; last >= 0 && l.lemmas[last].Origin == p.Lemma.Origin {
				l.lemmas = l.lemmas[:last]
			}
			l.lemmas = append(l.lemmas, *p.Lemma)
		}
	case p.Nodes >= l.LeastAttempt && p.Numbers != Numbers{}:
		if l.attempts == nil {
			l.attempts = map[game.Position]Attempt{}
		}
		if _, known := l.attempts[p.Position]; !known {
			l.reached = append(l.reached, p.Position)
		}
		l.attempts[p.Position] = p.Attempt
	}
}

// Take returns the findings since the last call. An open position has its latest numbers.
func (l *Log) Take() Findings {
	found := Findings{Lemmas: l.lemmas}
	for _, p := range l.reached {
		if a, open := l.attempts[p]; open {
			found.Attempts = append(found.Attempts, a)
			delete(l.attempts, p)
		}
	}
	l.lemmas, l.reached = nil, nil
	return found
}
