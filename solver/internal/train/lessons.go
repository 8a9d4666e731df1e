package train

import (
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network"
	"unlur/solver/internal/selfplay"
	"unlur/solver/internal/wide"
)

// A position's score is c^(-1/sharpness) if the mover wins with a search of c nodes, and minus
// that if it loses. The guide's chance stands for it, as (1+score)/2.
const (
	sharpness = 10
	// A position that no search has proved gets the player's log-odds over this, and at most openScore.
	oddsAScore = 10
	openScore  = 0.4
	// Scores differ by less than chances do, so they get more weight.
	scoreStress = 4

	gameEvaluations = 6
	// Cheap positions are many. One that took fewer nodes than notableNodes makes a lesson only in about that proportion.
	notableNodes = 24
	// An open position makes a lesson once it has taken this many nodes. Before that it may still prove cheap.
	stubbornNodes = 40
)

// studyGame plays a game, and solves its positions from the end backwards, until one is too hard.
// Those before it make lessons as the player saw them.
func (t *Trainer) studyGame(b *game.Board) {
	t.progress.Games++
	turns := selfplay.Game(t.rng, t.config.Player, b, gameEvaluations)
	slices.Reverse(turns)
	last := len(turns) - 1 - t.rng.IntN(2)
	for last >= 0 && t.prove(turns[last].Position) {
		last -= 1 + t.rng.IntN(3)
	}
	for _, turn := range turns[:max(0, last)] {
		t.add(lesson(turn.Position, openScoreOf(turn.Chance), turn.Moves))
	}
}

func lesson(p game.Position, score float64, moves []eval.Move) *network.Example {
	return &network.Example{Position: p, Chance: float32(1+score) / 2, ExtraChanceWeight: scoreStress, Moves: moves, Reply: game.NoCell}
}

func openScoreOf(chance float32) float64 {
	logOdds := math.Log((float64(chance) + 1e-3) / (1 - float64(chance) + 1e-3))
	return openScore * math.Tanh(logOdds/oddsAScore/openScore)
}

// prove searches p for a while, and makes lessons of the positions that the guide was asked about.
func (t *Trainer) prove(p game.Position) (proved bool) {
	width := wide.Of(p.Board)
	worker, limit := t.workers[width], t.workers[width].Nodes()+t.config.Nodes
	guides := t.student.Guides()
	job := core.Job{Position: p, DrawGoesTo: game.White, Guides: &guides}
	job.Stopped, job.Shared = func() bool { return worker.Nodes() > limit }, func() bool { return false }
	var reports []core.Report
	places := map[game.Position]int{}
	job.Report = func(r core.Report) {
		if i, known := places[r.Position]; known {
			reports[i] = r
			return
		}
		places[r.Position], reports = len(reports), append(reports, r)
	}
	_, proved = worker.Search(job)
	t.engines[width].Clear()
	t.progress.Searches++
	if proved {
		t.progress.Proved++
	}
	for _, r := range reports {
		t.study(r)
	}
	return proved
}

// study may make a lesson of a position of a search.
func (t *Trainer) study(r core.Report) {
	if r.Winner == game.Unknown {
		// The moves that the search soon gave up show the guide what a mistake looks like.
		if r.Nodes >= stubbornNodes || t.rng.IntN(notableNodes) == 0 {
			t.askPlayer(r.Position)
		}
		return
	}
	if t.rng.Uint64N(notableNodes) > r.Nodes {
		return
	}
	score := math.Pow(float64(max(1, r.Nodes)), -1.0/sharpness)
	if r.Winner != r.Position.ToMove.Wins() {
		score = -score
	}
	t.add(lesson(r.Position, score, shares(r.Moves)))
}

func (t *Trainer) askPlayer(p game.Position) {
	opinion := eval.One(t.config.Player, eval.Request{Position: p, Seed: t.rng.Uint64(), Temperature: eval.AsTrained})
	if opinion.Winner == game.Unknown {
		t.add(lesson(p, openScoreOf(opinion.Chance), slices.Clip(opinion.Moves)))
	}
}

// shares returns the moves with their shares of the work. In a lost position, the move that took most is the one to search first.
func shares(costs []core.MoveCost) (moves []eval.Move) {
	var total float32
	for _, c := range costs {
		total += float32(c.Nodes + 1)
	}
	for _, c := range costs {
		moves = append(moves, eval.Move{Cell: c.Cell, Prior: float32(c.Nodes+1) / total})
	}
	return moves
}
