package listing

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/cobra"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
)

func TestALongRunShowsItsRowsAndAnswersLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		cmd := &cobra.Command{}
		cmd.SetOut(&out)
		list := AddFlags(cmd).StartTally(Tally{Noun: "positions", Column: "winner"}, "winner")
		list.OneBoard = true
		shownAfter := func(winner string, wait time.Duration) string {
			if err := list.Write(table.Row{Values: table.Values{"winner": table.Text(winner)},
				Diagram: "X O\n"}); err != nil {
				t.Fatal(err)
			}
			time.Sleep(wait)
			synctest.Wait()
			list.mu.Lock()
			defer list.mu.Unlock()
			return out.String()
		}
		if got := shownAfter("black", patience/2); got != "" {
			t.Errorf("a row did not wait for the answer: %q", got)
		}
		if got, want := shownAfter("white", patience/2), "winner\nblack\nwhite\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if got, want := shownAfter("black", briefly), "winner\nblack\nwhite\nblack\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if err := list.Close(); err != nil {
			t.Fatal(err)
		}
		if want := "black\n\n3 positions, by winner: black 2, white 1.\n"; !strings.HasSuffix(out.String(), want) {
			t.Errorf("got %q, want it to end in %q", &out, want)
		}
	})
}

func TestARunThatEndsEarlyClaimsNothingOfEveryContract(t *testing.T) {
	b, err := game.NewBoard(game.Unlur, "3", game.Standard)
	if err != nil {
		t.Fatal(err)
	}
	summary := Contracts{Classes: 26}
	row := contracts.Row{Class: contracts.Class{Position: b.Start(), Orbit: 1}}
	row.Winner = game.WhiteWins
	summary.Add(row)
	if got, want := summary.Answer(), "The run ended after 1 of 26 classes.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
