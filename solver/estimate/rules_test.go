package estimate

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestAWholeGameOfEveryGoalAndOpeningIsLegalToItsEnd(t *testing.T) {
	for _, goals := range gametest.EveryGoal() {
		for _, opening := range []string{"contract", "none", "pie", "pie-3", "handicap-2"} {
			b := gametest.Unlur(t, 3, gametest.Rules(t, goals.String()+",opening="+opening))
			s := Config{Playouts: 60}.Setup(b.Start(), 0)
			s.OpeningPlayouts = 400
			played, err := s.Play(t.Context(), nil)
			g := played.Opened()
			if isOpen := g.InContract() || g.StonesToLay() > 0; err != nil || isOpen {
				t.Fatalf("%s: the opening %v is unfinished: %v", b, b.MoveNames(played.Opening), err)
			}
			if _, err := g.PlayAll(played.Moves); err != nil || !g.Ending().Over() {
				t.Errorf("%s: the moves %v do not end the game: %v", b, b.MoveNames(played.Moves), err)
			}
		}
	}
}

func TestSeat1LaysAnEvenPieAndAStrongHandicapAndSeat2TakesTheBetterColour(t *testing.T) {
	config := Config{Playouts: 8000, Threads: 1}
	blacksChance := func(rules string) float64 {
		g := game.NewGame(gametest.Unlur(t, 5, gametest.Rules(t, rules)))
		for g.StonesToLay() > 0 {
			m, err := Choose(t.Context(), g, config)
			if err != nil || g.Play(m) != nil {
				t.Fatal(m, err)
			}
		}
		a, _ := Search(t.Context(), g.Position(), config)
		return 1 - a.WinRate
	}
	if pie, handicap := blacksChance("opening=pie-5"), blacksChance("opening=handicap-5"); math.Abs(pie-0.5) > 0.25 ||
		handicap < 0.85 {
		t.Errorf("Black has %.2f after a pie of five stones, and %.2f after such a handicap", pie, handicap)
	}
	b := gametest.Unlur(t, 5, gametest.Rules(t, "opening=pie-5"))
	for moves, swaps := range map[string]bool{"a1 a2 a3 b1 b2": false, "c3 c5 e5 g3 g5": true} {
		g, _ := game.Replay(b, moves)
		m, _ := Choose(t.Context(), g, config)
		options, err := Analyse(t.Context(), g, config)
		if err != nil || (m == game.SwapSides) != swaps || (options[0].Move == game.SwapSides) != swaps {
			t.Errorf("after %s it plays %s, and advises %s: %v", moves, b.MoveName(m), b.MoveName(options[0].Move), err)
		}
	}
}

func TestEveryStoneOfAPieHasAFigureHoweverShortTheTime(t *testing.T) {
	g := game.NewGame(gametest.Unlur(t, 4, gametest.Rules(t, "opening=pie-3")))
	options, err := Analyse(t.Context(), g, Config{Timeout: 1})
	for _, o := range options {
		if !(o.Chance <= 0.5) || len(o.Line) != 2 {
			t.Errorf("seat 1 has %+v", o)
		}
	}
	if err != nil || len(options) != 37 {
		t.Errorf("%d moves, %v", len(options), err)
	}
}

func TestAFoulDecidesIfItIsMadeOrIfOnlyItCouldBlock(t *testing.T) {
	b := gametest.Unlur(t, 2, game.Standard)
	// White threatens c2. If Black has a1, a block there makes a line.
	for _, c := range []struct {
		black, moves string
		want         bool
	}{{"a1,b2", "c2", true}, {"a1,b2", "a2 c2", true}, {"b2", "a2 c2", false}} {
		start, _ := b.ParsePosition(c.black, "b3,c1", game.Black)
		g, moves, want := Game{Setup: Setup{Start: start}}, c.moves, c.want
		for name := range strings.FieldsSeq(moves) {
			m, _ := b.ParseMove(name)
			g.Moves = append(g.Moves, m)
		}
		if g.WasDecidedByFoul() != want {
			t.Errorf("%s ends as %v, and a foul decides: %t", moves, g.Last().Ending(), !want)
		}
	}
}

func TestANetworkLearnsOtherGoalsAndPlaysOnlyThose(t *testing.T) {
	for _, name := range []string{"cross", "black=line,white=line,fouls=ignore"} {
		b := gametest.Unlur(t, 3, gametest.Rules(t, name))
		var file bytes.Buffer
		config := TrainConfig{Boards: []*game.Board{b}, Until: 100 * time.Millisecond, Threads: 1, RatingGames: 4}
		err := Train(t.Context(), BuiltIn(game.Unlur).For(b.Rules()), config, func(c Checkpoint) error {
			file.Reset()
			_, err := c.Model.WriteTo(&file)
			return err
		})
		if err != nil || !bytes.HasPrefix(file.Bytes(), []byte("unlur-network 2\n")) {
			t.Fatalf("%s: the file starts with %.20q: %v", name, file.Bytes(), err)
		}
		m, err := ReadModel(&file)
		if err != nil {
			t.Fatal(err)
		}
		other, engine := gametest.Unlur(t, 4, b.Rules().WithContract(2)), Config{Model: m, Games: 2, Playouts: 40}
		if e := selfPlay(t, other.Start(), engine); e.Engine != m.Name() || e.Games != 2 {
			t.Errorf("%s with another opening: %+v", name, e)
		}
		if err := engine.Check(gametest.Contract(t, 4, "d4")); err == nil {
			t.Errorf("a network for %s plays the standard rules", name)
		}
	}
}
