package paper

// The sections that frame the results.

import (
	"fmt"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/internal/draw"
)

func (w *writer) question() {
	w.begin("The question")
	line := w.figure(w.shape("line", "White wins with a line: a chain that joins two opposite sides.", "", lineCells))
	y := w.figure(w.shape("y", "Black wins with a Y: a chain that joins three alternating sides.", yCells, ""))
	w.say("Unlur is a connection game by Jorge Gomez Arrausi [1]. It is played on a hexagon of hexagons, mostly with six or eight cells to a side.",
		fmt.Sprintf("The colours take turns to place a stone, and have different goals: White needs a line, and Black a Y (%s).", labels([]Figure{line, y})),
		"A move that makes only the opponent's shape loses, so no game is drawn, and a stone can harm its owner.")
	w.show(line, y)
	w.say("A line is much easier to make than a Y, so the game opens with a contract. Neither player has a colour yet, and we call them the first and the second seat.",
		"They take turns to place black stones off the border, until one of them passes and takes Black. The other takes White, and moves.",
		"The black stones on the board at that point are the contract.")
	w.say("Like \"I cut, you choose\", the rule is meant to make the players find the balance themselves. We ask how well it does.",
		"With perfect play each contract is simply won or lost, so on a board that can be solved the questions are where the winner changes, and whether one seat can exploit that.",
		fmt.Sprintf("On a larger board a contract would be fair if Black's score lay from %s to %s between any two equally strong players. We have one engine, so we say only where its own games are near even.", percent(atlas.EvenLow), percent(atlas.EvenHigh)))
	w.say("A cell is named by its row, with a at the bottom, and its place in that row from the left.",
		"Contracts that differ only by a rotation or a reflection form a class, and have the same winner. Shares are of contracts, so a class counts once for each of its members.")
}

// The cells of side 4 that illustrate the two shapes.
const (
	lineCells = "a2,b3,c3,d4,e4,f3,g3"
	yCells    = "a2,b3,c3,d4,d3,e2,e1,d5,e5,e6"
)

func (w *writer) shape(file, caption, black, white string) Figure {
	b, err := game.NewUnlur(4, game.Standard)
	if w.failed(err) {
		return Figure{}
	}
	p := b.Start()
	for colour, cells := range [...]string{game.Black: black, game.White: white} {
		p.Stones[colour], err = b.ParseCells(cells)
		w.failed(err)
	}
	chain := p.Stones[game.Black].Union(p.Stones[game.White])
	f := Figure{Name: file, Caption: caption, Illustration: true}
	return f.withBoard(draw.Figure{Position: p, Bonded: chain, Edges: b.Touched(chain)})
}

func (w *writer) method() {
	w.begin("Method and checks")
	w.say("The prover is a depth-first proof-number search [3]. It ends a line of play early when a player's virtual connections already decide it [4],",
		"and it keeps with each win the cells that the win needs, so that one proof answers many moves. A neural network orders the moves, and has no say in any result.",
		"Much of the pruning that solves Hex [5] is wrong in Unlur, since a further stone may hurt its owner.",
		"So each rule that we use has its own argument, and is tested against a plain search on random positions.")
	w.say("The search is not trusted. It writes its strategy as a certificate, a list of small lemmas, and a separate checker confirms each lemma from the rules of the game.",
		"The checker shares no code with the search but those rules.", w.wholeGameChecks(), contractChecks(w.main))
	w.say("Larger boards are judged by a tree search with one network for all sizes, which learnt from its own games [6, 7], and from no table of results.",
		"Its figures are estimates, and are set in italics. A bracket is always a 95% interval: Wilson's for games and counts, and Student's for a mean over contracts. A draw scores a half.",
		"What neither a proof nor an estimate covers is called unknown, and a figure that is exact but for some unknown contracts is marked as bounded.")
}

func (w *writer) wholeGameChecks() (text string) {
	for _, c := range w.checks {
		text += when(c.Valid, " The certificate of the whole game on side %s has %s lemmas, and the checker accepts it in %.0f seconds.", c.Size, count(c.Lemmas), c.Seconds)
	}
	return text
}

// contractChecks says how many of a board's classes have passed the checker. The board may be nil.
func contractChecks(m *fairness.Measures) string {
	if m == nil {
		return ""
	}
	all, checked := 0, 0
	for c := range m.Classes(contracts.All()) {
		all++
		if c.Lemmas > 0 && !c.Basis.IsImported() {
			checked++
		}
	}
	if checked == all {
		return fmt.Sprintf("Each of the %s of contracts on %s was solved alone, and its own certificate was checked.", classes(all), name(m.Board))
	}
	return fmt.Sprintf("Of the %s of contracts on %s, %s have been checked by a certificate of their own.", classes(all), name(m.Board), count(checked))
}

func (w *writer) limits() {
	w.begin("Limits")
	if m := w.main; m != nil {
		unknown := m.Tally(contracts.All()).UnknownClasses
		w.say(fmt.Sprintf("The exact results in the sections above end at %s, which is smaller than any board that people play. They say nothing certain of larger boards.", name(m.Board)),
			when(unknown > 0, "The winner is unknown in %s of it, and those are not a random part: the closest contracts are the hardest to prove.", classes(unknown)),
			"A proof is as sound as the checker, and as the code that it has for the rules. Neither is formally verified.")
	}
	w.say("The estimates are the opinion of one engine. No interval covers its mistakes, and the games that the atlas is fitted to are its own, so a blind spot would show in both.",
		"It is held against proofs only on smaller boards, and against other programs, not against people.",
		"A contract that is even in its games is won or lost under perfect play, and may favour a colour with another engine, at another strength, or between people.",
		"Contracts whose intervals overlap are not told apart.")
}

func (w *writer) references() {
	w.section = &Section{Title: "References"}
	w.Sections = append(w.Sections, w.section)
	for i, work := range []string{
		`J. Gomez Arrausi, C. J. Ragnarsson and T. G. Seierstad. "Unlur". Abstract Games 12, 2002.`,
		`C. Browne. "Hex Strategy". Abstract Games 2, 2000.`,
		`A. Nagai. "Df-pn algorithm for searching AND/OR trees and its applications". PhD thesis, University of Tokyo, 2002.`,
		`V. Anshelevich. "A hierarchical approach to computer Hex". Artificial Intelligence 134, 2002.`,
		`P. Henderson, B. Arneson and R. Hayward. "Solving 8x8 Hex". IJCAI, 2009.`,
		`D. Silver and others. "A general reinforcement learning algorithm that masters chess, shogi, and Go through self-play". Science 362, 2018.`,
		`I. Danihelka, A. Guez, J. Schrittwieser and D. Silver. "Policy improvement by planning with Gumbel". ICLR, 2022.`,
	} {
		w.say(fmt.Sprintf("[%d]", i+1), work)
	}
}
