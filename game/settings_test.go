package game_test

import (
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestEverySpellingOfARuleSetIsPrintedOneWay(t *testing.T) {
	for want, spellings := range map[string][]string{
		"standard": {
			" Standard ", "ban=1", "black=y,white=line,fouls=lose,ban=1,opening=contract", "no-foul,fouls=lose",
		},
		"open-border": {"Open Border", "ban=0", "standard; BAN = 0"},
		"no-foul":     {"no_foul", "fouls=ignore"},
		"first-shape": {
			"black=either,white=either,opening=none", "first shape,fouls=ignore", "first-shape,opening=handicap-1",
		},
		"cross": {"black=y,white=y,opening=pie", "opening=pie-1 white=y"},

		"fouls=ignore,ban=0":        {"no-foul,ban=0", "open-border, fouls=ignore"},
		"black=y,white=y":           {"white=y", "cross,opening=contract"},
		"black=either,white=either": {"first-shape,opening=contract"},
		"opening=pie":               {"open-border,opening=pie", "ban=1,opening=pie"},
		"opening=pie-4":             {"opening=PIE_4"},
		"opening=handicap-3":        {"opening=handicap3"},
	} {
		for _, text := range append(spellings, want) {
			if got := gametest.Rules(t, text).String(); got != want {
				t.Errorf("%q is printed as %q, want %q", text, got, want)
			}
		}
	}
}

func TestSettingsThatMakeNoSenseAreRefusedWithTheirCause(t *testing.T) {
	for text, cause := range map[string]string{
		"": "unknown rule set", "misere": "unknown rule set",
		"black=ring": "unknown goal", "black=none": "unknown goal",
		"fouls=yes": "use lose, ignore", "ban=-1": "not a number of rings", "ban=two": "not a number of rings",
		"ban=11": "out of range", "ban=0,ban=2": "set twice", "ban=0,no-foul": "only the first part",
		"ban=0,": "no setting", "komi=6": "unknown setting", "opening=swap": "unknown opening",
		"opening=pie-0": "out of range", "opening=pie-21": "out of range", "opening=pie--1x": "unknown opening",
		"cross,ban=2": "has none", "ban=3": "closes all of side 3", "opening=pie-5": "could make a line on side 3",
	} {
		rules, err := game.ParseRules(text)
		if err == nil {
			_, err = game.NewUnlur(3, rules)
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}

// Files store these numbers.
func TestEachRuleSetKeepsOneNumber(t *testing.T) {
	valid := 0
	for number := range game.Rules(2000) {
		if _, err := game.NewUnlur(game.MaxUnlurSide, number); err != nil {
			continue
		}
		valid++
		shared := number.Shared().Settings()
		if s := number.Settings(); gametest.Rules(t, number.String()) != number || number.Shared() > 127 ||
			shared.Goal != s.Goal || shared.Fouls != s.Fouls {
			t.Errorf("number %d is %s, and shares with %s", number, number, number.Shared())
		}
	}
	const goals, openings = 17, 11 + 20 + 20
	if valid != goals*openings {
		t.Errorf("%d numbers are valid, want %d", valid, goals*openings)
	}
	for text, want := range map[string]game.Rules{"cross": 80, "ban=2": 113, "no-foul,opening=pie-3": 194} {
		if got := gametest.Rules(t, text); got != want {
			t.Errorf("%s has the number %d, want %d", text, got, want)
		}
	}
}

func TestABanClosesRings(t *testing.T) {
	for ban, want := range []int{37, 19, 7, 1} {
		if got := gametest.Unlur(t, 4, game.Standard.WithContract(ban)).ContractCells().Len(); got != want {
			t.Errorf("ban %d leaves %d cells, want %d", ban, got, want)
		}
	}
}

func TestTheOpeningSettlesSeatsAndColours(t *testing.T) {
	for _, c := range []struct {
		rules, moves, refusal string
		toMove                game.Colour
		seat, black           game.Seat
	}{
		{"opening=none", "a1", "", game.White, 2, 1},
		{"cross", "a1 b2", "", game.Black, 1, 1},
		{"cross", "a1 swap", "", game.White, 1, 2},
		{"opening=pie-3", "a1 c3", "", game.Black, 1, 1},
		{"opening=pie-3", "a1 c3 e1", "", game.White, 2, 1},
		{"opening=pie-3", "a1 c3 e1 swap-sides b1 b2", "", game.White, 1, 2},
		{"opening=handicap-2", "a1 c3 b2 b3", "", game.White, 2, 1},
		{rules: "opening=handicap-2", moves: "a1 c3 swap", refusal: "only Hex has a swap"},
		{rules: "opening=pie-2", moves: "a1 swap", refusal: "seat 2's first move"},
		{rules: "cross", moves: "a1 swap swap", refusal: "seat 2's first move"},
		{rules: "cross", moves: "a1 b1 swap", refusal: "seat 2's first move"},
		{rules: "cross", moves: "a1 swap-pieces", refusal: "only swap is swap-sides"},
		{rules: "cross", moves: "a1 pass", refusal: "no pass"},
		{rules: "ban=2", moves: "b2", refusal: "in the 2 outer rings"},
	} {
		b := gametest.Unlur(t, 3, gametest.Rules(t, c.rules))
		g, err := game.Replay(b, c.moves)
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%+v: got %v", c, err)
			}
			continue
		}
		var moves []game.Move
		for name := range strings.FieldsSeq(c.moves) {
			m, _ := b.ParseMove(name)
			moves = append(moves, m)
		}
		atOnce := game.NewGame(b)
		_, _ = atOnce.PlayAll(moves) // An error would leave it behind.
		if err != nil || g != atOnce || g.Position().ToMove != c.toMove || g.SeatToMove() != c.seat ||
			g.SeatOf(game.Black) != c.black {
			t.Errorf("%+v: seat %s is to move in %s, and Black is seat %s: %v",
				c, g.SeatToMove(), g.Position(), g.SeatOf(game.Black), err)
		}
	}
}

func TestAFoulIsNamedByItsColourAndShape(t *testing.T) {
	g, err := game.Replay(gametest.Unlur(t, 2, game.Cross), "a1 b1 c1 b2 a2 b3")
	if want := (game.Ending{Outcome: game.BlackWins, Reason: game.ByWhiteLineFoul}); err != nil || g.Ending() != want {
		t.Errorf("White's line in Cross ends as %v, %v", g.Ending(), err)
	}
}
