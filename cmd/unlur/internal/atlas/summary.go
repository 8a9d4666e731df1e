package atlas

import (
	"fmt"
	"strings"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/internal/wrap"
)

// listed is the most contracts that text shows.
const listed = 20

// summary says how to play the contract, how Black stands with each number of stones, and what their lie is worth.
func summary(b *game.Board, rows []atlas.Row) string {
	var text strings.Builder
	say := func(format string, args ...any) { text.WriteString(wrap.Text(fmt.Sprintf(format, args...), "")) }
	say("Estimated by %s. Pass when Black is the favourite.", rows[0].Engine)
	if first := rows[0]; first.Stones().IsEmpty() {
		say("Seat 1's best first move is %s, with a chance of %.0f%% (%.0f%% to %.0f%%, by what follows the longest contracts).",
			adviceName(b, first.Advice), 100*first.Chance, 100*first.ChanceLow, 100*first.ChanceHigh)
	}
	if w, ok := atlas.WorthOf(rows); ok {
		say("Near an even game, one more stone gives Black %+.0f points, all stones one step nearer the centre %+.0f, and one more step between them %+.0f.",
			100*w.Stone, 100*w.Centre, 100*w.Spread)
	}
	fmt.Fprintf(&text, "\nStones  Classes  Black's mean chance  Black the favourite  Fair (%.0f%% to %.0f%%)\n", 100*atlas.FairLow, 100*atlas.FairHigh)
	for _, g := range atlas.ByStones(rows) {
		fmt.Fprintf(&text, "%6d  %7d  %18.0f%%  %18.1f%%  %16.1f%%", g.Stones, g.Classes, 100*g.Mean, 100*g.Favourite, 100*g.Fair)
		if g.Sampled {
			text.WriteString("  (a sample)")
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "\nThe fairest %d of %d classes (--format csv gives them all):\n\n", min(listed, len(rows)), len(rows))
	return text.String()
}
