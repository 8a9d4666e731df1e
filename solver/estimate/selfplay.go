package estimate

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/eval/playout"
)

// An Estimate is Black's score when the engine plays both colours. It is a measurement of that engine
// at that strength: a stronger or different player may fare otherwise.
type Estimate struct {
	// BlackWins is Black's share of the games, with a draw as half, and Low and High
	// are its 95% Wilson interval. Without games or a proof they are 0.5, 0 and 1.
	BlackWins, Low, High float64
	// Games is the number of games finished. Black, White and Draws add up to it.
	Games, Black, White, Draws int
	// Proved is the winner if the position itself is over, or an endgame that the
	// solver decided. Then no games are played, and the three shares are all Black's score.
	Proved game.Outcome
	// Playouts for each move, and the empty cells at which the solver took over
	// (0 for never), are the strength that was used.
	Playouts, Endgame int
	// Distinct is the number of different games. Each has its own seed, so a repeated one still counts.
	Distinct int
	// Engine is as [Config.Engine] names it. It is blank if the winner is proved.
	Engine string
	// Basis is exact if the winner is proved, and unknown without a proof or a game.
	// It is imported if the solver has used an imported result.
	Basis basis.Basis
}

func (e *Estimate) count(o game.Outcome) {
	switch o {
	case game.BlackWins:
		e.Black++
	case game.WhiteWins:
		e.White++
	default:
		e.Draws++
	}
	e.Games++
	e.Basis = basis.Estimated.Inherit(e.Basis)
	points := float64(e.Black) + float64(e.Draws)/2
	e.BlackWins = points / float64(e.Games)
	e.Low, e.High = Wilson(points, e.Games)
}

// Exact returns the estimate of a position whose winner is proved. For [game.Unknown] it claims nothing.
func Exact(winner game.Outcome) Estimate {
	if winner == game.Unknown {
		return Estimate{}
	}
	score := scoreOf(winner, game.Black)
	return Estimate{BlackWins: score, Low: score, High: score, Proved: winner, Basis: basis.Proved}
}

// Exact returns what [SelfPlay] would, with this strength, for a position whose winner is known.
func (c Config) Exact(winner game.Outcome, b basis.Basis) Estimate {
	e := Exact(winner)
	e.Playouts, e.Endgame, e.Basis = cmp.Or(c.Playouts, DefaultGamePlayouts), c.endgame(), e.Basis.Join(b)
	return e
}

// SelfPlay estimates Black's chance from games of the engine against itself,
// one game to a thread. When the timeout passes or ctx ends it returns, without
// an error, what a run of fewer games would have: a game counts only once all
// earlier ones have ended, so that short games are not favoured.
func SelfPlay(ctx context.Context, p game.Position, config Config) (Estimate, error) {
	if err := config.check(p); err != nil {
		return Estimate{}, err
	}
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	config.Playouts = cmp.Or(config.Playouts, DefaultGamePlayouts)
	if end := p.Ending(); end.Over() {
		return config.Exact(end.Outcome, basis.Proved), nil
	}
	winner, err := config.solveEndgame(ctx, p)
	if err != nil {
		return Estimate{}, err
	}
	if winner != game.Unknown {
		return config.Exact(winner, config.basisOf(winner, false)), nil
	}

	e := Estimate{BlackWins: 0.5, High: 1, Playouts: config.Playouts, Endgame: config.endgame()}
	e.Engine, e.Basis = config.Engine(p.Board), config.basisOf(game.Unknown, false)
	var mu sync.Mutex
	waiting := map[int]playedGame{} // games that have ended before an earlier one
	seen := map[game.Position]bool{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(config.threads())
	for i := 0; i < cmp.Or(config.Games, DefaultGames) && ctx.Err() == nil; i++ {
		group.Go(func() error {
			played, err := playGame(ctx, p, playout.Stream(config.Seed, uint64(i)), config)
			mu.Lock()
			defer mu.Unlock()
			e.Basis = config.basisOf(game.Unknown, e.Games > 0)
			waiting[i] = played
			for waiting[e.Games].winner != game.Unknown {
				next := waiting[e.Games]
				delete(waiting, e.Games)
				if len(seen) < maxRemembered {
					seen[next.last] = true
					e.Distinct = len(seen)
				}
				e.count(next.winner)
				if config.OnGame != nil {
					config.OnGame(e)
				}
			}
			return err
		})
	}
	err = group.Wait()
	return e, err
}

// maxRemembered bounds the memory for telling games apart, and so [Estimate.Distinct].
const maxRemembered = 100_000

// A playedGame is a game up to the position in which its winner was proved.
type playedGame struct {
	winner game.Outcome
	last   game.Position
}

// playGame plays until the winner is proved, by the tree or by the solver.
// Nobody resigns. The winner is [game.Unknown] if ctx ends first.
func playGame(ctx context.Context, p game.Position, seed uint64, config Config) (playedGame, error) {
	tree := config.newTree(p, seed, 1)
	for ply := 0; ; ply++ {
		move, drawn := drawEarlyMove(tree, ply, config.Playouts)
		if !drawn {
			searchMove(ctx, tree, config.Playouts)
		}
		if ctx.Err() != nil {
			return playedGame{}, nil
		}
		if tree.proved() != game.Unknown {
			return playedGame{tree.proved(), tree.position}, nil
		}
		if !drawn {
			move, _, _ = tree.leader()
		}
		tree.setRoot(tree.position.Play(move))
		winner, err := config.solveEndgame(ctx, tree.position)
		if winner != game.Unknown || err != nil {
			return playedGame{winner, tree.position}, err
		}
	}
}

// earlyMoves is the moves of a game that a network draws among its good ones. With
// its best moves only, it would nearly repeat one game. Playouts vary by themselves.
const earlyMoves = 6

func drawEarlyMove(t *tree, ply, playouts int) (game.Cell, bool) {
	if t.model == nil || ply >= earlyMoves {
		return game.NoCell, false
	}
	sample, ok := t.search.Sample(evaluationsFor(playouts))
	return sample.Cell, ok
}

// searchMove searches for one move of self-play. It stops early when no move can
// overtake the leader, or when the playouts all but agree on the winner.
func searchMove(ctx context.Context, tree *tree, playouts int) {
	const lopsided = 0.97
	for left := playouts; left > 0 && ctx.Err() == nil; {
		n := tree.round(left)
		left -= n
		if n == 0 || tree.proved() != game.Unknown {
			return
		}
		_, rate, lead := tree.leader()
		if lead > left || max(rate, 1-rate) > lopsided && left <= playouts-playouts/8 {
			return
		}
	}
}
