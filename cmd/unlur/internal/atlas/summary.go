package atlas

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/internal/wrap"
)

// listed is the most contracts that text shows.
const listed = 20

// summary says what the figures are, how Black stands with each number of stones, and what their lie
// is worth. It also returns the rows that text lists: the estimated ones that are nearest to even.
func summary(b *game.Board, rows []atlas.Row) (string, []atlas.Row) {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString(wrap.Text(fmt.Sprintf(format, args...), "")) }
	estimated := slices.DeleteFunc(slices.Clone(rows), func(r atlas.Row) bool { return r.Basis.IsExact() })
	if first := rows[0]; first.Stones().IsEmpty() && first.ChanceBasis.IsExact() {
		say("%s", opening(b, first))
	}
	say("%s Pass when Black is the favourite.", whereFrom(len(rows), estimated))
	if w, ok := atlas.WorthOf(rows); ok {
		say("Near an even game, one more stone gives Black %+.0f points, all stones one step nearer the centre %+.0f, "+
			"and one more step between them %+.0f.", 100*w.Stone, 100*w.Centre, 100*w.Spread)
	}
	fmt.Fprintf(&text, "\nStones  Classes  Black's mean score  Black the favourite  From %.0f%% to %.0f%%\n",
		100*atlas.EvenLow, 100*atlas.EvenHigh)
	for _, g := range atlas.ByStones(rows) {
		fmt.Fprintf(&text, "%6d  %7d  %17.0f%%  %18.1f%%  %14.1f%%",
			g.Stones, g.Classes, 100*g.Mean, 100*g.Favourite, 100*g.NearEven)
		if g.Sampled {
			text.WriteString("  (a sample)")
		}
		text.WriteString("\n")
	}
	text.WriteString("\n")
	if len(estimated) == 0 {
		say("--format csv gives every class.")
		return text.String(), nil
	}
	say("The %d of %d classes that are estimated nearest to even (--format csv gives them all). "+
		"Any of them may prove lopsided in play: atlas confirm races them.",
		min(listed, len(estimated)), len(rows))
	return text.String() + "\n", atlas.Nearest(estimated, 0.5, listed)
}

// opening says who is proved to win from the empty board.
func opening(b *game.Board, start atlas.Row) string {
	if start.Chance == 1 {
		return fmt.Sprintf("Proved: seat 1 wins the whole game, by %s.", b.MoveName(start.Advice))
	}
	return "Proved: seat 2 wins the whole game, whatever the first move."
}

// whereFrom says where the figures come from.
func whereFrom(classes int, estimated []atlas.Row) string {
	if len(estimated) == 0 {
		return "Every class is proved."
	}
	text := "Estimated"
	if proved := classes - len(estimated); proved > 0 {
		text = fmt.Sprintf("Proved for %d of the %d classes, and otherwise estimated", proved, classes)
	}
	if math.IsNaN(estimated[0].Low) {
		return fmt.Sprintf("%s by searches of %s. No games have tested them on this board, so they have no interval.",
			text, estimated[0].Engine)
	}
	return fmt.Sprintf("%s by %s: Black's score between equally strong players of the panel, "+
		"from its games on that class or else predicted from a search, with a 95%% interval for a further player.",
		text, estimated[0].Engine)
}
