package panel

import (
	"fmt"
	"slices"
	"strings"
)

// A Record is some games, and the points scored in them. A draw is half a point.
type Record struct {
	Games  int
	Points float64
}

// Score returns the points per game, or NaN without a game.
func (r Record) Score() float64 { return r.Points / float64(r.Games) }

// Sum adds up records.
func Sum(records ...Record) (sum Record) {
	for _, r := range records {
		sum = Record{sum.Games + r.Games, sum.Points + r.Points}
	}
	return sum
}

// Players holds a record for each network and strength.
type Players [][Strengths]Record

// All returns the record of each player.
func (p Players) All() (all []Record) {
	for _, network := range p {
		all = append(all, network[:]...)
	}
	return all
}

// Total returns the record of all players together.
func (p Players) Total() Record { return Sum(p.All()...) }

// AtStrength returns the record of all networks at one strength, the weakest being 0.
func (p Players) AtStrength(strength int) (sum Record) {
	for _, network := range p {
		sum = Sum(sum, network[strength])
	}
	return sum
}

// String returns the points and the games, such as 7.5/16.
func (r Record) String() string { return fmt.Sprintf("%g/%d", r.Points, r.Games) }

// ParseRecord reads what [Record.String] returns.
func ParseRecord(text string) (r Record, err error) {
	_, err = fmt.Sscanf(text+"\n", "%g/%d\n", &r.Points, &r.Games)
	if err != nil || !(r.Points >= 0 && r.Points <= float64(r.Games)) {
		return r, fmt.Errorf("%.40q is not points and games, such as 7.5/16", text)
	}
	return r, nil
}

// String returns each network's records, the weakest first, with spaces between all.
func (p Players) String() string { return strings.Trim(fmt.Sprint(p.All()), "[]") }

// ParsePlayers reads what [Players.String] returns.
func ParsePlayers(text string) (p Players, err error) {
	records := strings.Fields(text)
	if len(records)%Strengths != 0 {
		return nil, fmt.Errorf("%.40q does not have %d records for each network", text, Strengths)
	}
	p = slices.Grow(p, len(records)/Strengths)[:len(records)/Strengths]
	for i, record := range records {
		if p[i/Strengths][i%Strengths], err = ParseRecord(record); err != nil {
			return nil, err
		}
	}
	return p, nil
}
