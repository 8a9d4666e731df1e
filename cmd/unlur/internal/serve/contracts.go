package serve

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/game"
)

const pageSize = 60

// A listing says which part of a long list an answer holds.
type listing struct {
	Offset   int `json:"offset"`
	PageSize int `json:"page_size"`
	Total    int `json:"total"`
}

// pageOf returns the items from the offset parameter on, or the last page if that lies past the end.
func pageOf[T any](q url.Values, items []T) ([]T, listing, error) {
	offset, err := number(q, "offset", 0, math.MaxInt32)
	if offset >= len(items) {
		offset = max(len(items)-1, 0) / pageSize * pageSize
	}
	return items[offset:min(offset+pageSize, len(items))], listing{offset, pageSize, len(items)}, err
}

type contractTable struct {
	Game  string `json:"game"`
	Size  string `json:"size"`
	Rules string `json:"rules"`
	// Source is "imported" if any winner is, and otherwise the same as Note.
	Source string `json:"source"`
	// Note says in a sentence where the winners come from.
	Note string `json:"note"`
	listing
	// Summary has a row for each number of stones, and then one for all.
	Summary   []contractCount `json:"summary"`
	Contracts []contractView  `json:"contracts"`
}

type contractCount struct {
	Stones  string         `json:"stones"`
	Classes int            `json:"classes"`
	Winners map[string]int `json:"winners"`
	Source  string         `json:"source,omitempty"`
}

type contractView struct {
	Contract []string `json:"contract"`
	Orbit    int      `json:"orbit"`
	Winner   string   `json:"winner"`
	Source   string   `json:"source,omitempty"`
	Link     link     `json:"link"`
	Picture  picture  `json:"picture"`
}

func (s *server) contracts(w http.ResponseWriter, r *http.Request) error {
	q, err := parameters(r)
	if err != nil {
		return err
	}
	smallest, _ := game.NewUnlur(3, game.Standard)
	b, err := parseBoard(q, smallest)
	if err != nil {
		return err
	}
	matches, err := contractFilter(q)
	if err != nil {
		return err
	}
	if !analysis.IsSmall(b) {
		return refuse(http.StatusNotFound,
			"%s has no contract table: there are tables for sides 2 to 4, and under open-border for sides 2 and 3", b)
	}
	table := contractTable{
		Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(), Contracts: []contractView{},
	}
	failed := s.analyst.Contracts(r.Context(), b, func(rows []contracts.Row) {
		table.Summary = summarise(rows)
		var chosen []*contracts.Row
		for i := range rows {
			if matches(rows[i].Stones().Len(), rows[i].Winner) {
				chosen = append(chosen, &rows[i])
			}
		}
		chosen, table.listing, err = pageOf(q, chosen)
		for _, row := range chosen {
			table.Contracts = append(table.Contracts, viewOfContract(row))
		}
	})
	published, unreadable := s.analyst.Index(b)
	if failed = cmp.Or(failed, unreadable); failed != nil {
		return refusal{failed, http.StatusInternalServerError}
	}
	if err != nil {
		return err
	}
	all := table.Summary[len(table.Summary)-1]
	table.Note = origin(b, published.Len() > 0, all.Winners[game.Unknown.String()])
	table.Source = table.Note
	if all.Source == imported {
		table.Source = imported
		table.Note += " The winners that are marked as imported were not proved here."
	}
	return reply(w, table)
}

func viewOfContract(row *contracts.Row) contractView {
	b := row.Position.Board
	cells := b.Names(row.Stones())
	moves := strings.Join(append(cells, "pass"), ",")
	return contractView{
		Contract: cells,
		Orbit:    row.Orbit,
		Winner:   row.Winner.String(),
		Source:   row.Basis.Source(),
		Link:     link{Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(), Moves: moves},
		Picture:  pictureOf(row.Position, 0),
	}
}

func contractFilter(q url.Values) (func(stones int, winner game.Outcome) bool, error) {
	const anyNumber = -1
	wantStones, err := number(q, "stones", anyNumber, analysis.MaxSmallCells)
	anyWinner, wantWinner := q.Get("winner") == "", game.Unknown
	if err == nil && !anyWinner {
		wantWinner, err = game.ParseOutcome(q.Get("winner"))
	}
	return func(stones int, winner game.Outcome) bool {
		return (wantStones == anyNumber || stones == wantStones) && (anyWinner || winner == wantWinner)
	}, err
}

// summarise counts the classes of each number of stones, and then all of them.
func summarise(rows []contracts.Row) []contractCount {
	var counts []contractCount
	all := contractCount{Winners: map[string]int{}}
	for i := range rows {
		stones := rows[i].Stones().Len()
		if stones == len(counts) {
			counts = append(counts, contractCount{Stones: strconv.Itoa(stones), Winners: map[string]int{}})
		}
		counts[stones].add(&rows[i])
		all.add(&rows[i])
	}
	return append(counts, all)
}

func (c *contractCount) add(row *contracts.Row) {
	c.Classes++
	c.Winners[row.Winner.String()]++
	if row.Basis.IsImported() {
		c.Source = imported
	}
}

func origin(b *game.Board, published bool, unknown int) string {
	switch {
	case published && unknown == 0:
		return "From the table in results/."
	case published:
		return fmt.Sprintf("From the table in results/ and this server's other proofs, which leave %d classes unknown.",
			unknown)
	case !analysis.IsSolvedOnDemand(b):
		return "This program holds no table for the board. A contract is unknown until the board page proves it."
	case unknown > 0:
		return fmt.Sprintf("Solved on the spot. The time ran out with %d classes unknown: reload to go on.", unknown)
	}
	return "Solved on the spot."
}
