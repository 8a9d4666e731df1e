package estimate

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/internal/eval/playout"
)

// A Setup is all that decides one game of the engine against itself. It gives the same game on any machine.
type Setup struct {
	Start game.Position
	// Model is nil if random playouts judge the positions.
	Model *Model
	// Playouts is the budget for a move. The solver takes over at Endgame empty cells, or never with 0.
	Playouts, Endgame int
	// OpeningPlayouts, unless it is 0, starts the game from the empty board instead, and is the budget for each move
	// until the colours are settled. Such a game is played to its very end. Swap offers the swap in Hex.
	OpeningPlayouts int
	Swap            bool
	// WeakerPlayouts, unless it is 0, is the budget of the colour Weaker, which then has a search of its own.
	WeakerPlayouts int
	Weaker         game.Colour
	Seed           uint64
}

// Setup returns that of a numbered game from p. Each number has a seed of its own.
func (c Config) Setup(p game.Position, number int) Setup {
	return Setup{
		Start: p, Model: c.modelFor(p.Board), Playouts: cmp.Or(c.Playouts, DefaultGamePlayouts),
		Endgame: c.endgame(p.Board), Seed: playout.Stream(c.Seed, uint64(number)),
	}
}

// Engine is [Config.Engine].
func (s Setup) Engine() string { return s.config(nil).Engine(s.Start.Board) }

func (s Setup) config(endgames *solver.Solver) Config {
	c := Config{Model: s.Model, NoModel: s.Model == nil, Seed: s.Seed, Threads: 1, Playouts: s.Playouts, Swap: s.Swap}
	if s.Endgame > 0 {
		c.Solver, c.Endgame = endgames, s.Endgame
	}
	return c
}

// A Game is one that the engine has played against itself, up to the position in which its winner was proved
// or, from the empty board, to its end.
type Game struct {
	Setup
	// Opening has the moves that settled the colours, if the setup asks for them. Moves has those that followed.
	Opening, Moves []game.Move
	Winner         game.Outcome
	// Basis is estimated, and imported too if an imported result may have decided the endgame.
	Basis basis.Basis
}

// Opened returns the game after the opening, which the setup must have asked for.
func (g Game) Opened() game.Game {
	opened := game.NewGame(g.Start.Board)
	_, _ = opened.PlayAll(g.Opening) // They are legal.
	return opened
}

// first returns the position from which the Moves were played.
func (g Game) first() game.Position {
	if g.OpeningPlayouts == 0 {
		return g.Start
	}
	opened := g.Opened()
	return opened.Position()
}

// Last returns the position after the moves.
func (g Game) Last() game.Position {
	p := g.first()
	for _, m := range g.Moves {
		p = p.Play(m.Cell())
	}
	return p
}

// Score returns 1 if colour c won, 0 if it lost, and a half for a draw.
func (g Game) Score(c game.Colour) float64 { return scoreOf(g.Winner, c) }

// WasDecidedByFoul reports whether the game has ended by a foul, or by a move that only a foul could have blocked.
func (g Game) WasDecidedByFoul() bool {
	end, n := g.Last(), len(g.Moves)
	winner, decisive := end.Ending().Outcome.Winner()
	if !decisive || end.ToMove == winner || n < 2 {
		return decisive && end.ToMove == winner
	}
	g.Moves = g.Moves[:n-2]
	threats, _ := g.Last().Immediate(winner)
	_, fouls := g.Last().Immediate(winner.Other())
	return threats.Len() == 1 && threats.SubsetOf(fouls)
}

// finish plays the moves that are left once the winner is proved. The loser holds out, and fouls only if it must.
func (g *Game) finish(ctx context.Context, config Config) error {
	config.Memory = new(Memory)
	for p := g.Last(); !p.Ending().Over(); p = g.Last() {
		a, err := Search(ctx, p, config)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		g.Moves = append(g.Moves, game.Place(a.Best))
	}
	return nil
}

// Play plays the game on one thread. Nobody resigns. It is an error if ctx ends first.
func (s Setup) Play(ctx context.Context, endgames *solver.Solver) (g Game, err error) {
	config := s.config(endgames)
	if err := config.Check(s.Start); err != nil {
		return g, err
	}
	g.Setup = s
	if s.OpeningPlayouts > 0 {
		g.Opening, err = playOpening(ctx, s.Start.Board, s.OpeningPlayouts, config)
	}
	if err == nil {
		g.Moves, g.Winner, err = s.playOut(ctx, g.first(), config)
	}
	if err == nil && s.OpeningPlayouts > 0 {
		err = g.finish(ctx, config)
	}
	g.Basis = config.basisOf(game.Unknown, true)
	return g, cmp.Or(err, ctx.Err())
}

// playOpening returns the moves from the empty board until neither a pass nor a swap is to come. A stone that
// declines a swap is left to the game that follows. Else seat 2 would get a move from a deeper search, with no noise.
func playOpening(ctx context.Context, b *game.Board, playouts int, config Config) (moves []game.Move, err error) {
	// A contract's rating depends on the seed. So each seat keeps one of its own, and has its own opinions.
	rng := rand.New(rand.NewPCG(config.Seed, 1))
	seeds := map[game.Seat]uint64{game.FirstSeat: rng.Uint64(), game.SecondSeat: rng.Uint64()}
	config.Playouts = playouts
	g, withSwap := game.NewGame(b), config.Swap && b.Kind() == game.Hex
	isOpen := func() bool {
		return g.InContract() || g.StonesToLay() > 0 || g.PieIsOffered() || withSwap && g.Plies() < 2
	}
	for isOpen() && !g.Ending().Over() && ctx.Err() == nil {
		config.Seed = seeds[g.SeatToMove()]
		move, err := Choose(ctx, g, config)
		if err == nil && (g.PieIsOffered() || withSwap && g.Plies() == 1) && move.Cell() != game.NoCell {
			break
		}
		if err == nil {
			err = g.Play(move)
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, ctx.Err()
}

// playOut plays until the winner is proved, by the rules, the tree or the solver, or until ctx ends.
func (s Setup) playOut(
	ctx context.Context, start game.Position, config Config,
) (moves []game.Move, winner game.Outcome, err error) {
	if end := start.Ending(); end.Over() {
		return nil, end.Outcome, nil
	}
	shared := config.newTree(start, config.Seed, 1)
	trees, budgets := [2]*tree{shared, shared}, [2]int{s.Playouts, s.Playouts}
	if s.WeakerPlayouts > 0 {
		trees[s.Weaker], budgets[s.Weaker] = config.newTree(start, ^config.Seed, 1), s.WeakerPlayouts
	}
	for p := start; ctx.Err() == nil; {
		if winner, err := config.solveEndgame(ctx, p); winner != game.Unknown || err != nil {
			return moves, winner, err
		}
		tree := trees[p.ToMove]
		tree.setRoot(p)
		move, drawn := drawEarlyMove(tree, start, len(moves), budgets[p.ToMove])
		if !drawn {
			searchMove(ctx, tree, budgets[p.ToMove])
			move, _, _ = tree.leader()
		}
		if tree.proved() != game.Unknown {
			return moves, tree.proved(), nil
		}
		moves, p = append(moves, game.Place(move)), p.Play(move)
	}
	return nil, game.Unknown, ctx.Err()
}

const (
	// earlyMoves is the moves of a game that a network draws among its good ones. With
	// its best moves only, it would nearly repeat one game. Playouts vary by themselves.
	earlyMoves = 6
	// On a contract that still leaves the score to a network's habits, so it varies more moves, and more widely.
	// That halves the differences between networks, and predicts another network's ordinary games better too.
	variedMoves = 10
)

func drawEarlyMove(t *tree, start game.Position, ply, playouts int) (game.Cell, bool) {
	switch {
	case t.model == nil:
	case start.Board.Kind() == game.Unlur && start.ToMove == game.White && start.Stones[game.White].IsEmpty() &&
		ply < variedMoves:
		return t.search.Vary(evaluationsFor(playouts / 2))
	case ply < earlyMoves:
		sample, ok := t.search.Sample(evaluationsFor(playouts))
		return sample.Cell, ok
	}
	return game.NoCell, false
}

// searchMove searches for one move of self-play, as long as the position needs. It also stops when the leader is
// unlikely to be overtaken.
func searchMove(ctx context.Context, tree *tree, playouts int) {
	// The search for the move before has seen part of this one's tree, which is worth a share of its cost.
	const inheritedShare, leadShare = 0.25, 0.75
	inherited := inheritedShare * float64(tree.search.Visits()*playoutsPerEvaluation)
	for left := playouts; left > 0 && ctx.Err() == nil; {
		if tree.round(min(left, max(playoutsPerEvaluation, tree.playouts/16))) == 0 {
			return
		}
		left = int(float64(playouts)*need(tree)-inherited) - tree.playouts
		if _, _, lead := tree.leader(); leadShare*float64(lead) > float64(left) {
			return
		}
	}
}

// need returns the share of the budget that a move deserves, up to about 2.6. A mistake costs most in an even position,
// and is likeliest where the search is torn between moves. The constants were tuned by matches on side 6, and scaled
// so that a network plays about as well as with the whole budget at every move: see BenchmarkBudget.
func need(tree *tree) float64 {
	chance := tree.search.Chance()
	evenness := 4 * chance * (1 - chance)
	if tree.model == nil {
		return evenness
	}
	return 2.6 * math.Pow(evenness, 1.4) * math.Pow(tree.search.Doubt(), 0.8)
}
