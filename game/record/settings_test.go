package record_test

import (
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/game/record"
	"unlur/internal/gametest"
)

func TestRecordsKeepTheirSettings(t *testing.T) {
	for rules, moves := range map[string]string{
		"cross": "a1 swap b2", "no-foul,ban=0": "a1 pass b2", "black=line,white=either,opening=pie-2": "a1 c3 b2 b1",
	} {
		want := gametest.Rules(t, rules)
		r, err := record.ParseMoves(moves, record.Defaults{Size: "3", Rules: want})
		if err != nil {
			t.Fatal(err)
		}
		texts := []string{"Size: 3\nRules: " + strings.ToUpper(rules) + "\n" + moves, "unlur 3 " + rules + ": " + moves}
		for _, format := range []record.Format{record.MoveList, record.AbstractPlay, record.Diagram} {
			text, err := r.Encode(format)
			if texts = append(texts, text); err != nil {
				t.Fatal(err)
			}
		}
		for _, text := range texts {
			again, err := record.Parse(text, record.Defaults{Rules: game.NoFoul})
			if err != nil || again.Board != r.Board ||
				again.Format != record.Diagram && !slices.Equal(again.Moves(), r.Moves()) {
				t.Errorf("%q is read as %+v, %v", text, again, err)
			}
		}
	}
}

func TestASettingInAHeadingIsNeverPassedOver(t *testing.T) {
	for text, cause := range map[string]string{
		"# unlur 3 ban=many\nc3 pass":         "not a number of rings",
		"My game with ban=0\nsize 3\nc3 pass": "may name a rule set",
	} {
		if _, err := record.Parse(text, record.Defaults{}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", text, err, cause)
		}
	}
}
