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
	return []Claim{
		{"U1", "On every full board some colour has a line or a Y", "unlur fill --size 6 --method check", fillTheorem},
		{"U2", "Without the losing rule, a full board can be a draw", "unlur fill --size 4 --rules no-foul", drawWithoutFoul},
		{"U3", "With the losing rule, no game is drawn", "unlur fill --size 6 --method check", noDrawWithFoul},
		{"U4", "In first-shape the attacker's advantage is too strong", "unlur estimate --size 6 --rules first-shape", firstShape},
		{"U5", "Lines are easier than Ys: White is ahead on the empty board, even if Black starts", "unlur solve --size 3 --to-move black", linesAreEasier},
		{"U6", "Some black stones on the border are a liability, corners above all, and could drag out a contract", "unlur fairness --size 3 --rules open-border --table hurts", borderHurts},
		{"U7", "White wins, whatever both do, by controlling two opposite sides", "unlur topology check --size 3", oppositeControl},
		{"U8", "Black wins, likewise, by controlling three alternating sides", "unlur topology check --size 3", alternatingControl},
		{"U9", "White wins, likewise, if adjacent chains of the two colours control opposite sides", "unlur topology check --size 3", adjacentControl},
		{"U10", "Hex's edge templates carry over", "unlur templates catalogue --size 6", templatesCarryOver},
		{"U11", "A 0-connected Y does not guarantee Black a win", "unlur templates pitfalls --size 3", connectedYCanLose},
		{"U12", "A 0-connected line only rarely fails to win for White", "unlur templates pitfalls --size 3", connectedLineRarelyLoses},
		{"U13", "Where a template covers a corner, the opponent can force the connection into it", "unlur templates catalogue --summary", cornersCanBeForced},
		{"U14", "There are templates to either of two sides, and to both; too many for a useful catalogue", "unlur templates catalogue --summary", twoSidedTemplates},
		{"U15", "Side 6 has 11 opening moves, about 50 choices after that, about 200,000 three-stone and 2 million four-stone openings", "", openingCounts},
		{"U16", "On side 6 a fair contract has 2 or 3 stones with the centre, and 3 or 4 near it; only near the centre are three enough", "unlur atlas --size 6", fairLengths},
		{"U17", "Fewer stones are needed when they are spread out, and when they are central", "unlur fairness --size 4 --table spread", spreadAndCentral},
		{"U18", "The least influential contract stones are those next to stones already placed", "", adjacentMattersLeast},
		{"U19", "White's first move is the centre when it is free; when it is not, Black must be ready for a move next to it", "unlur contracts --size 3 --all-moves", centreFirst},
		{"U20", "One block contract of six stones near the sides probably needs one or two more", "", blockContract},
		{"U21", "The contract can make the game very even; the best board size is unknown", "unlur atlas confirm --size 6", veryEven},
		{"H1", "A full Hex board has exactly one winner", "unlur fill --game hex --size 7", oneWinner},
		{"H2", "Without the swap the first player has a winning line, on m x n boards", "unlur solve --game hex --size 3x4", firstPlayerWins},
		{"H3", "The swap reduces that advantage", "unlur opening --game hex --size 5 --swap", swapHelps},
		{"H4", "On the map of the contiguous United States, Black wins easily", "unlur solve --graph us --to-move black", blackWinsTheMap},
		{"H5", "That map can deadlock, where four states meet; a hexagonal tiling cannot", "unlur deadlock us", mapDeadlocks},
		{"H6", "A bridge is 0-connected through its two dual points, and a 0-connected spanning path wins", "", bridgesAndPaths},
		{"H7", "A position is only as good as the weakest link of its best connection", "", weakestLink},
		{"H8", "A forcing move can turn a position in which the opponent has a 1-connected spanning path", "", forcingMoveTurns},
	}
}

// Select returns the claims with the given ids, in that order. A word may hold
// several, separated by commas, and U or H alone means a whole article. No ids mean all.
func Select(words ...string) ([]Claim, error) {
	ids := strings.FieldsFunc(strings.Join(words, ","), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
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
