// Package rulestext puts a rule set of Unlur into sentences.
package rulestext

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
)

// Brief returns the rules of a board, each as a word and its explanation.
func Brief(b *game.Board) [][2]string {
	s, brief := b.Settings(), [][2]string{{"Goals", Goals(b) + " That must be one chain of stones."}}
	add := func(word, text string) { brief = append(brief, [2]string{word, text}) }
	switch s.Opening {
	case game.ByContract:
		add("Contract", "The two players, seats 1 and 2, start without colours. "+
			"In turn they add black stones"+WhereToAdd(b)+".")
		add("Pass", "Whoever passes takes Black. "+
			"The other seat is White and moves next, and now any empty cell may be played.")
	case game.ByPie:
		add("Pie", "Seat 1 lays "+BlackStones(s.Stones)+". Seat 2 then moves as White, or swaps sides and takes Black.")
	default:
		add("Start", "Seat 1 is Black, and starts with "+BlackStones(s.Stones)+".")
	}
	switch {
	case b.Goals().HasFouls():
		add("Fouls", "A move that makes a line or a Y, and not the goal of its colour, loses.")
	case b.Goals().AllowsDraws():
		add("Fouls", "There are none, and a full board without a winner is a draw.")
	}
	return brief
}

// Goals says what each colour needs.
func Goals(b *game.Board) string {
	const line, y = "a line between opposite sides", "a Y on three alternating sides"
	shapes, goal := [...]string{game.Line: line, game.Y: y, game.Either: line + " or " + y}, b.Settings().Goal
	if goal[game.Black] == goal[game.White] {
		return "Either colour wins with " + shapes[goal[game.Black]] + "."
	}
	return fmt.Sprintf("White needs %s, Black %s.", shapes[goal[game.White]], shapes[goal[game.Black]])
}

// WhereToAdd returns the words for the ban, after a space, or none.
func WhereToAdd(b *game.Board) string {
	switch ban := b.Settings().Ban; ban {
	case 0:
		return ""
	case 1:
		return " off the border"
	default:
		return fmt.Sprintf(" off the %d outer rings", ban)
	}
}

// BlackStones returns words such as "2 black stones".
func BlackStones(n int) string { return english.Plural(n, "black stone", "") }
