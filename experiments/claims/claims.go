// Package claims tests the published claims about Unlur and Hex. Each has an
// experiment, from whose outcome its verdict follows. docs/theorems.md lists the claims.
package claims

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Claim is a statement from one of the two articles.
type Claim struct {
	ID, Text string
	// See is another command that shows a part of the evidence, if there is one.
	See string

	test func(*lab) Finding
}

// All returns U1 to U21, from "Unlur" (Gomez Arrausi, Ragnarsson and Seierstad,
// Abstract Games 12), and H1 to H8, from "Hex Strategy" (Browne, Abstract Games 2).
func All() []Claim {
	claim := func(id string, test func(*lab) Finding, see, text string) Claim { return Claim{id, text, see, test} }
	return []Claim{
		claim("U1", fillTheorem, "unlur fill --size 6 --method check",
			"On every full board some colour has a line or a Y"),
		claim("U2", drawWithoutFoul, "unlur fill --size 4 --rules no-foul",
			"Without the losing rule, a full board can be a draw"),
		claim("U3", noDrawWithFoul, "unlur fill --size 6 --method check",
			"With the losing rule, no game is drawn"),
		claim("U4", firstShape, "unlur estimate --size 6 --rules first-shape",
			"In first-shape the attacker's advantage is too strong"),
		claim("U5", linesAreEasier, "unlur solve --size 3 --to-move black",
			"Lines are easier than Ys: White is ahead on the empty board, even if Black starts"),
		claim("U6", borderHurts, "unlur fairness --size 3 --rules open-border --table hurts",
			"Some black stones on the border are a liability, corners above all, and could drag out a contract"),
		claim("U7", oppositeControl, "unlur topology check --size 3",
			"White wins, whatever both do, by controlling two opposite sides"),
		claim("U8", alternatingControl, "unlur topology check --size 3",
			"Black wins, likewise, by controlling three alternating sides"),
		claim("U9", adjacentControl, "unlur topology check --size 3",
			"White wins, likewise, if adjacent chains of the two colours control opposite sides"),
		claim("U10", templatesCarryOver, "unlur templates catalogue --size 6",
			"Hex's edge templates carry over"),
		claim("U11", connectedYCanLose, "unlur templates pitfalls --size 3",
			"A 0-connected Y does not guarantee Black a win"),
		claim("U12", connectedLineRarelyLoses, "unlur templates pitfalls --size 3",
			"A 0-connected line only rarely fails to win for White"),
		claim("U13", cornersCanBeForced, "unlur templates catalogue --summary",
			"Where a template covers a corner, the opponent can force the connection into it"),
		claim("U14", twoSidedTemplates, "unlur templates catalogue --summary",
			"There are templates to either of two sides, and to both; too many for a useful catalogue"),
		claim("U15", openingCounts, "",
			"Side 6 has 11 opening moves, about 50 choices after that, "+
				"about 200,000 three-stone and 2 million four-stone openings"),
		claim("U16", fairLengths, "unlur atlas --size 6",
			"On side 6 a fair contract has 2 or 3 stones with the centre, and 3 or 4 near it; "+
				"only near the centre are three enough"),
		claim("U17", spreadAndCentral, "unlur fairness --size 4 --table spread",
			"Fewer stones are needed when they are spread out, and when they are central"),
		claim("U18", adjacentMattersLeast, "",
			"The least influential contract stones are those next to stones already placed"),
		claim("U19", centreFirst, "unlur contracts --size 3 --all-moves",
			"White's first move is the centre when it is free; when it is not, "+
				"Black must be ready for a move next to it"),
		claim("U20", blockContract, "",
			"One block contract of six stones near the sides probably needs one or two more"),
		claim("U21", veryEven, "unlur atlas confirm --size 6",
			"The contract can make the game very even; the best board size is unknown"),
		claim("H1", oneWinner, "unlur fill --game hex --size 7",
			"A full Hex board has exactly one winner"),
		claim("H2", firstPlayerWins, "unlur solve --game hex --size 3x4",
			"Without the swap the first player has a winning line, on m x n boards"),
		claim("H3", swapHelps, "unlur opening --game hex --size 5 --swap",
			"The swap reduces that advantage"),
		claim("H4", blackWinsTheMap, "unlur solve --graph us --to-move black",
			"On the map of the contiguous United States, Black wins easily"),
		claim("H5", mapDeadlocks, "unlur deadlock us",
			"That map can deadlock, where four states meet; a hexagonal tiling cannot"),
		claim("H6", bridgesAndPaths, "",
			"A bridge is 0-connected through its two dual points, and a 0-connected spanning path wins"),
		claim("H7", weakestLink, "",
			"A position is only as good as the weakest link of its best connection"),
		claim("H8", forcingMoveTurns, "",
			"A forcing move can turn a position in which the opponent has a 1-connected spanning path"),
	}
}

// Select returns the claims with the given ids, in that order. A word may hold
// several, separated by commas, and U or H alone means a whole article. No ids mean all.
func Select(words ...string) ([]Claim, error) {
	ids := strings.FieldsFunc(strings.Join(words, ","), func(r rune) bool {
		return r == ',' || r == ';' || unicode.IsSpace(r)
	})
	if len(ids) == 0 {
		return All(), nil
	}
	var chosen []Claim
	for _, id := range ids {
		named := slices.DeleteFunc(All(), func(c Claim) bool {
			return !strings.EqualFold(id, c.ID) && !strings.EqualFold(id, c.ID[:1]) && !strings.EqualFold(id, "all")
		})
		if len(named) == 0 {
			return nil, fmt.Errorf("unknown claim %.40q: use U1 to U21, H1 to H8, or U or H for a whole article", id)
		}
		for _, c := range named {
			if !slices.ContainsFunc(chosen, func(d Claim) bool { return d.ID == c.ID }) {
				chosen = append(chosen, c)
			}
		}
	}
	return chosen, nil
}
