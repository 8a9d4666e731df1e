package guidetrain

import (
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/estimate/internal/selfplay"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/wide"
)

// A position's score is c^(-1/sharpness) if the mover wins with a search of c nodes, and minus
// that if it loses. The guide's chance stands for it, as (1+score)/2.
const (
	sharpness = 10
	// A position that no search has proved gets the player's log-odds over this, and at most maxOpenScore.
	logOddsPerScore = 10
	maxOpenScore    = 0.4
	// Scores differ by less than chances do, so they get more weight.
	extraScoreWeight = 4

	gameEvaluations = 6
	// Cheap positions are many.
	// One that took fewer nodes than cheapNodes makes an example only in about that proportion.
	cheapNodes = 24
	// An open position makes an example once it has taken this many nodes. Before that it may still prove cheap.
	minOpenNodes = 40
)

// solveGame plays a game, and solves its positions from the end backwards, until one is too hard.
// Those before it make examples as the player saw them.
func (t *Trainer) solveGame(b *game.Board) {
	t.progress.Games++
	turns := selfplay.Game(t.rng, t.config.Player, b, gameEvaluations)
	slices.Reverse(turns)
	last := len(turns) - 1 - t.rng.IntN(2)
	for last >= 0 && t.prove(turns[last].Position) {
		last -= 1 + t.rng.IntN(3)
	}
	for _, turn := range turns[:max(0, last)] {
		t.add(newExample(turn.Position, openScoreOf(turn.Chance), turn.Moves))
	}
}

func newExample(p game.Position, score float64, moves []eval.Move) *network.Example {
	return &network.Example{
		Position: p, Chance: float32(1+score) / 2, ExtraChanceWeight: extraScoreWeight, Moves: moves,
		Reply: game.NoCell,
	}
}

func openScoreOf(chance float32) float64 {
	logOdds := math.Log((float64(chance) + 1e-3) / (1 - float64(chance) + 1e-3))
	return maxOpenScore * math.Tanh(logOdds/logOddsPerScore/maxOpenScore)
}

// prove searches p for a while, and makes examples of the positions that the guide was asked about.
func (t *Trainer) prove(p game.Position) (proved bool) {
	width := wide.Of(p.Board)
	worker, limit := t.workers[width], t.workers[width].Nodes()+t.config.Nodes
	runner, seen := t.guide.Borrow(p.Board), &searched{latest: map[game.Position]core.Progress{}}
	defer runner.GiveBack()
	job := core.Job{Position: p, DrawGoesTo: game.White, Network: runner, Observers: []core.Observer{seen}}
	job.Stopped = func() bool { return worker.Nodes() > limit }
	_, proved = worker.Search(job)
	t.engines[width].Clear()
	t.progress.Searches++
	if proved {
		t.progress.Proved++
	}
	for _, position := range seen.positions {
		if r := seen.latest[position]; r.Guided {
			t.addSearched(r, seen)
		}
	}
	return proved
}

// addSearched may make an example of a position of a search.
func (t *Trainer) addSearched(r core.Progress, seen *searched) {
	if !r.Proved {
		// The moves that the search soon gave up show the guide what a mistake looks like.
		if r.Nodes >= minOpenNodes || t.rng.IntN(cheapNodes) == 0 {
			t.addOpenPosition(r.FilledIn)
		}
		return
	}
	if t.rng.Uint64N(cheapNodes) > r.Nodes {
		return
	}
	score := math.Pow(float64(max(1, r.Nodes)), -1.0/sharpness)
	if r.Lemma.MoverWins {
		t.add(newExample(r.FilledIn, score, []eval.Move{{Cell: r.Lemma.Move, Prior: 1}}))
	} else {
		t.add(newExample(r.FilledIn, -score, seen.workShares(r)))
	}
}

func (t *Trainer) addOpenPosition(p game.Position) {
	e := eval.One(t.config.Player, eval.Request{Position: p, Seed: t.rng.Uint64(), Temperature: eval.AsTrained})
	if e.Winner == game.Unknown {
		t.add(newExample(p, openScoreOf(e.Chance), slices.Clip(e.Moves)))
	}
}

// searched is an observer that keeps the latest on each position of a search, in the order in which they came.
type searched struct {
	positions []game.Position
	latest    map[game.Position]core.Progress
}

func (s *searched) LeastNodes() uint64 { return 0 }

func (s *searched) Observe(p core.Progress) {
	if p.Proved && p.Lemma == nil {
		return // The tables had the result, so it says nothing about the cost.
	}
	if _, known := s.latest[p.Position]; !known {
		s.positions = append(s.positions, p.Position)
	}
	s.latest[p.Position] = p
}

// workShares returns the searched moves of a lost position with their shares
// of the work. The move that took most is the one to search first.
func (s *searched) workShares(lost core.Progress) (moves []eval.Move) {
	var total float32
	for m := range lost.Visited.All() {
		if after, known := s.latest[lost.FilledIn.Play(m)]; known {
			work := float32(after.Nodes + 1)
			moves, total = append(moves, eval.Move{Cell: m, Prior: work}), total+work
		}
	}
	for i := range moves {
		moves[i].Prior /= total
	}
	return moves
}
