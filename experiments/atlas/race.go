package atlas

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/solver/estimate"
)

// A Race finds the contracts on which the panel's score is nearest to some target. Each heat adds games, and drops the
// half of the entrants whose intervals reach furthest from the target. The winners of the heats have been lucky too.
// So their scores come from a final of fresh games, which confirms those that are [panel.Score.IsNear] the target.
type Race struct {
	// Panel plays the games. Its number of games is that of one finalist, and zero means [FinalGames].
	// Its timeout is for each finalist too: the stages share that time, and use the games that have ended.
	Panel panel.Panel
	// Target is Black's score: one half for a fair contract.
	Target    float64
	Finalists int
	// Kind, unless it is empty, admits only "centre", "block" or "scattered" contracts.
	// If the atlas has too few near the target, the race draws and rates more.
	Kind string
	// OnProgress, if set, gets the games that are done, and their number.
	OnProgress func(done, total int)
}

// MaxFinalists bounds a race, whose entrants are eight times as many.
const MaxFinalists = 10_000

// A heat has some entrants for each finalist, and brings their games up to a share of a finalist's.
type heat struct {
	entrants int
	share    float64
}

var heats = []heat{{8, 1.0 / 15}, {4, 1.0 / 5}, {2, 1.0 / 2}}

// These set the random choices of the heats and the final apart from each other, and from those of other games.
const (
	heatStream  = 1 << 62
	finalStream = 1 << 63
)

// FinalGames returns the games of a finalist on a board, unless the panel says otherwise.
func FinalGames(b *game.Board) int { return max(panel.DefaultGames(b), 360) }

// An Entrant is a contract in a race, with its score at the last stage that it reached.
type Entrant struct {
	contracts.Class
	// Rating is that of its [Row], or NaN.
	Rating float64
	panel.Score
	// Heat counts from 1. It is 0 for a finalist, the only kind of entrant whose games had no part in the choice.
	Heat      int
	Confirmed bool

	tally *panel.Tally
}

// Check returns an error if a setting is out of range.
func (r Race) Check() error {
	switch {
	case r.Finalists < 1 || r.Finalists > MaxFinalists:
		return fmt.Errorf("%d finalists is out of range: use 1 to %d", r.Finalists, MaxFinalists)
	case !(r.Target >= 0 && r.Target <= 1):
		return fmt.Errorf("%v is not a chance from 0 to 1", r.Target)
	}
	_, err := r.admits()
	return err
}

// Run races the estimated rows of one atlas that are predicted nearest to the target. It returns the finalists, the
// confirmed and then the nearest first, and after them the others. It is an error if ctx ends.
func (r Race) Run(ctx context.Context, rows []Row) ([]Entrant, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	entrants, err := r.enter(ctx, rows, heats[0].entrants*r.Finalists)
	if err != nil || len(entrants) == 0 {
		return nil, err
	}
	b := entrants[0].Position.Board
	if err := r.Panel.Check(entrants[0].Position); err != nil {
		return nil, err
	}
	legs := r.legs(b, len(entrants))
	r.showProgress(legs)
	for i, s := range legs {
		players, left := r.Panel, entrants[:s.entrants]
		players.Engine.Seed ^= s.stream
		if limit := players.Engine.Timeout; limit > 0 {
			players.Engine.Timeout = max(1, limit/time.Duration(len(legs))*time.Duration(r.Finalists))
		}
		if err := s.play(ctx, players, left); err != nil {
			return nil, err
		}
		for e := range left {
			left[e].Heat = (i + 1) % len(legs)
			left[e].Confirmed = left[e].Heat == 0 && left[e].IsNear(r.Target)
		}
		slices.SortStableFunc(left, func(a, b Entrant) int { return cmp.Compare(a.Reach(r.Target), b.Reach(r.Target)) })
	}
	slices.SortStableFunc(entrants[:legs[len(legs)-1].entrants], nearestTo(r.Target))
	return entrants, nil
}

// nearestTo orders the confirmed first, and then by their scores.
func nearestTo(target float64) func(a, b Entrant) int {
	off := func(e Entrant) float64 {
		if e.Confirmed {
			return math.Abs(e.Mean - target)
		}
		return 1 + math.Abs(e.Mean-target)
	}
	return func(a, b Entrant) int { return cmp.Compare(off(a), off(b)) }
}

// A leg is a heat or the final. The first of the entrants each play the games with some numbers.
type leg struct {
	entrants, first, end int
	stream               uint64
}

func (r Race) legs(b *game.Board, entrants int) (all []leg) {
	final, played := cmp.Or(r.Panel.Engine.Games, FinalGames(b)), 0
	for _, h := range heats {
		games := max(1, int(math.Round(h.share*float64(final))))
		all = append(all, leg{min(h.entrants*r.Finalists, entrants), played, games, heatStream})
		played = games
	}
	return append(all, leg{min(r.Finalists, entrants), 0, final, finalStream})
}

func (r *Race) showProgress(legs []leg) {
	if r.OnProgress == nil {
		return
	}
	done, total := 0, 0
	for _, s := range legs {
		total += s.entrants * (s.end - s.first)
	}
	r.Panel.OnGame = func() {
		done++
		r.OnProgress(done, total)
	}
}

// play plays rounds of one game for each entrant, as one run that keeps every thread at work.
func (s leg) play(ctx context.Context, players panel.Panel, entrants []Entrant) error {
	contracts := make([]game.Position, len(entrants))
	for i, e := range entrants {
		if contracts[i] = e.Position; s.first == 0 {
			entrants[i].tally = players.NewTally(e.Position.Board)
		}
	}
	first := entrants[0].tally.Games() // fewer than was planned, after a timeout
	setups := func(yield func(estimate.Setup) bool) {
		for number := first; number < s.end; number++ {
			for _, contract := range contracts {
				if !yield(players.Setup(contract, number)) {
					return
				}
			}
		}
	}
	var round []estimate.Game
	for g, err := range players.Play(ctx, setups) {
		if err != nil {
			return err
		}
		if round = append(round, g); len(round) == len(entrants) {
			for i, g := range round {
				entrants[i].tally.Add(g, g.Score(game.Black))
			}
			round = round[:0]
		}
	}
	for i, e := range entrants {
		entrants[i].Score = e.tally.Score()
	}
	return ctx.Err()
}

// Finalists returns the contracts of a board whose final comes with the program, in the order of [Race.Run].
func Finalists(b *game.Board) (all []Entrant) {
	played := analysis.PlayedOn(b)
	byName := func(p, q game.Position) int { return cmp.Compare(p.String(), q.String()) }
	for _, p := range slices.SortedFunc(maps.Keys(played), byName) {
		class, _ := contracts.ClassOf(b, p.Stones[game.Black]) // It was read as one.
		all = append(all, Entrant{Class: class, Rating: math.NaN(), Score: played[p], Confirmed: played[p].IsNear(0.5)})
	}
	slices.SortStableFunc(all, nearestTo(0.5))
	return all
}

// Confirmed returns those of the [Finalists] that are fair, the fairest first.
func Confirmed(b *game.Board) []Entrant {
	return slices.DeleteFunc(Finalists(b), func(e Entrant) bool { return !e.Confirmed })
}
