package game_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestReplayAgreesWithAbstractPlay(t *testing.T) {
	for _, row := range gametest.Truth(t, "unlur-games.tsv") {
		side, _ := strconv.Atoi(row["size"])
		g, err := game.Replay(gametest.Unlur(t, side, game.Standard), row["moves"])
		got := []string{g.Ending().Outcome.String(), g.Ending().Reason.String(), g.WinnerSeat().String()}
		want := []string{row["winner"], row["reason"], row["winner_seat"]}
		if err != nil || strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s: got %v, %v, want %v", row["moves"], got, err, want)
		}
	}
}

// summary returns the winner, the reason, the winning seat and Black's seat.
func summary(g game.Game) string {
	return fmt.Sprintf("%s/%s/%s/%s", g.Ending().Outcome, g.Ending().Reason, g.WinnerSeat(), g.SeatOf(game.Black))
}

func TestReplay(t *testing.T) {
	unlur := func(side int, rules game.Rules) *game.Board { return gametest.Unlur(t, side, rules) }
	for _, c := range []struct {
		board       *game.Board
		moves, want string
	}{
		{unlur(3, game.Standard), "", "unknown//0/0"},
		{unlur(3, game.Standard), "c3 pass b2", "unknown//0/2"},
		{unlur(2, game.Standard), "pass b1 a1 b2 c1 b3", "white/line/2/1"},
		{unlur(2, game.Standard), "b2 pass a1 b1 a2 b3", "white/black-line-foul/1/2"},
		{unlur(3, game.Standard), "b2 c3 d2 d3 pass a1 d1 a3 d4 c1 a2", "black/y/1/1"},
		{unlur(3, game.Standard), "pass b2 a1 c3 a3 d2 c1 d3 c5 d1 e1 d4 e3 a2", "black/white-y-foul/1/1"},
		{unlur(3, game.Standard), "c3 resign", "white/resign/1/2"},
		{unlur(3, game.Standard), "pass resign", "black/resign/1/1"},
		{unlur(3, game.OpenBorder), "a1 a2 pass", "unknown//0/1"},
		{unlur(2, game.FirstShape), "b1 a1 b2 a2 b3", "black/line/1/1"},
		{gametest.Hex(t, 1, 1), "a1", "black/line/1/1"},
		{gametest.Hex(t, 5, 1), "c1", "black/line/1/1"},
		{gametest.Hex(t, 1, 5), "a1 a4", "white/line/2/1"},
		{gametest.Hex(t, 2, 3), "a1 b1 a3 a2", "white/line/2/1"},
		{gametest.Hex(t, 2, 2), "b1 swap-sides a1 a2", "black/line/2/2"},
		{gametest.Hex(t, 2, 2), "b1 swap-pieces a1 b2", "white/line/2/1"},
	} {
		g, err := game.Replay(c.board, c.moves)
		if got := summary(g); err != nil || got != c.want || g.Plies() != len(strings.Fields(c.moves)) {
			t.Errorf("%s, %q: got %s after %d plies, %v, want %s", c.board, c.moves, got, g.Plies(), err, c.want)
		}
	}
}

func TestAnIllegalMoveIsNamedAndChangesNothing(t *testing.T) {
	standard := gametest.Unlur(t, 3, game.Standard)
	for _, c := range []struct {
		board             *game.Board
		before, bad, want string
	}{
		{standard, "c3", "a1", "move 2 (a1): cell a1 is on the border"},
		{standard, "c3", "c3", "cell c3 is already taken"},
		{standard, "pass", "z1", "off the board"},
		{standard, "pass", "pass", "only during the contract"},
		{standard, "c3", "swap", "only Hex has a swap"},
		{standard, "resign", "c3", "already ended at move 1"},
		{gametest.Unlur(t, 2, game.Standard), "pass b1 a1 b2 c1 b3", "c2", "already ended at move 6"},
		{gametest.Unlur(t, 2, game.OpenBorder), "b1 b2", "b3", "a line or a Y, which a contract may not hold"},
		{gametest.Unlur(t, 3, game.FirstShape), "", "pass", "only during the contract"},
		{gametest.Hex(t, 3, 3), "", "swap", "only as the second move"},
		{gametest.Hex(t, 3, 3), "a1 swap-sides", "swap-sides", "only as the second move"},
		{gametest.Hex(t, 3, 2), "a1", "swap-pieces", "oblong"},
	} {
		before, err := game.Replay(c.board, c.before)
		if err != nil {
			t.Fatal(err)
		}
		if g, err := game.Replay(c.board, c.before+" "+c.bad); err == nil || !strings.Contains(err.Error(), c.want) ||
			g != before {
			t.Errorf("%s after %q: got %v, want %q and the game as it was", c.bad, c.before, err, c.want)
		}
	}
}

func TestResumeGivesTheFirstSeatTheMove(t *testing.T) {
	g, err := game.Resume(gametest.Unlur(t, 3, game.Standard).Start())
	if err != nil || g.InContract() || g.SeatOf(game.White) != game.FirstSeat || g.SeatToMove() != game.FirstSeat {
		t.Errorf("got %s, %v", summary(g), err)
	}
	if _, err := game.Resume(game.Position{}); err == nil {
		t.Error("a game resumed without a board")
	}
}

func TestRandomGamesAgreeWithTheNaiveReferee(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	seen := map[game.Reason]bool{}
	for _, b := range allBoards(t) {
		n, games := newNaive(b), 1
		if b.Kind() == game.Unlur && b.Cells().Len() < 40 {
			games = 600
		}
		for range games {
			seen[playAgainstNaive(t, rng, n).Reason] = true
		}
	}
	for reason := game.ByLine; reason <= game.ByFullBoard; reason++ {
		if !seen[reason] {
			t.Errorf("no game ended by %s", reason)
		}
	}
}

func playAgainstNaive(t *testing.T, rng *rand.Rand, n naive) game.Ending {
	b, g := n.board, game.NewGame(n.board)
	play := func(m game.Move) {
		if err := g.Play(m); err != nil {
			t.Fatalf("%s: %v", g.Position(), err)
		}
	}
	for g.InContract() {
		if moves := b.ContractMoves(g.Position().Stones[game.Black]); moves.IsEmpty() || rng.IntN(4) == 0 {
			play(game.Pass)
		} else {
			play(game.Place(gametest.Pick(rng, moves)))
		}
	}
	for !g.Ending().Over() {
		p := g.Position()
		c := gametest.Pick(rng, p.Empty())
		want := n.after(p, p.ToMove, c)
		if want != game.Unknown || rng.IntN(b.Cells().Len()) < 3 {
			checkImmediate(t, n, p)
		}
		if want == game.Unknown && p.Empty().Len() == 1 {
			want = game.Draw
		}
		play(game.Place(c))
		if g.Ending().Outcome != want {
			t.Fatalf("%s: %s gives %v, want %s", p, b.Name(c), g.Ending(), want)
		}
	}
	if p := g.Position(); p.Ending() != g.Ending() || p.Validate() != nil {
		t.Fatalf("%s: the position has %v, %v, and the game %v", p, p.Ending(), p.Validate(), g.Ending())
	}
	return g.Ending()
}

func checkImmediate(t *testing.T, n naive, p game.Position) {
	for mover := game.Black; mover <= game.White; mover++ {
		wins, fouls := p.Immediate(mover)
		if !wins.Union(fouls).SubsetOf(p.Empty()) {
			t.Fatalf("%s: an immediate move of %s is not an empty cell", p, mover)
		}
		for c := range p.Empty().All() {
			if want := n.after(p, mover, c); wins.Has(c) != (want == mover.Wins()) ||
				fouls.Has(c) != (want == mover.Other().Wins()) {
				t.Fatalf("%s: %s at %s should give %s", p, mover, p.Board.Name(c), want)
			}
		}
	}
}

// games counts the move lists that end the game, by outcome. It offers the referee every move.
func games(g game.Game, counts *[4]int) {
	if g.Ending().Over() {
		counts[g.Ending().Outcome]++
		return
	}
	if next := g; g.InContract() && next.Play(game.Pass) == nil {
		games(next, counts)
	}
	for c := range g.Position().Empty().All() {
		if next := g; next.Play(game.Place(c)) == nil {
			games(next, counts)
		}
	}
}

// naiveGames is games for the naive referee.
func naiveGames(n naive, p game.Position, inContract bool, counts *[4]int) {
	if inContract {
		naiveGames(n, p, false, counts)
	} else if p.Empty().IsEmpty() {
		counts[game.Draw]++
	}
	for c := range p.Empty().All() {
		if inContract {
			if (n.sides[c] == nil || n.board.Rules() == game.OpenBorder) && n.after(p, game.Black, c) == game.Unknown {
				next := p
				next.Stones[game.Black] = p.Stones[game.Black].With(c)
				naiveGames(n, next, true, counts)
			}
		} else if outcome := n.after(p, p.ToMove, c); outcome != game.Unknown {
			counts[outcome]++
		} else {
			naiveGames(n, p.Play(c), false, counts)
		}
	}
}

func TestCountsOfWholeGamesAgreeWithTheNaiveReferee(t *testing.T) {
	boards := []*game.Board{gametest.Hex(t, 1, 6), gametest.Hex(t, 6, 1), gametest.Hex(t, 2, 3), gametest.Hex(t, 3, 2)}
	for rules := game.Standard; rules <= game.FirstShape; rules++ {
		boards = append(boards, gametest.Unlur(t, 2, rules))
	}
	for _, b := range boards {
		var got, want [4]int
		games(game.NewGame(b), &got)
		naiveGames(newNaive(b), b.Start(), b.HasContract(), &want)
		if got != want || got == [4]int{} {
			t.Errorf("%s: got %v games by outcome, want %v", b, got, want)
		}
	}
}

// On 2x2 Hex, 3 of the 6 pairs of cells join top and bottom. Each is reached in
// 2 orders around 2 white moves, and White wins the rest of the 24 games.
func TestCountOfGamesOnTwoByTwoHex(t *testing.T) {
	var got [4]int
	games(game.NewGame(gametest.Hex(t, 2, 2)), &got)
	if got != [4]int{game.BlackWins: 12, game.WhiteWins: 12} {
		t.Errorf("got %v", got)
	}
}
