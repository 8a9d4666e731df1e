package serve

import (
	"net/http"
	"slices"
	"strings"

	"unlur/experiments/atlas"
	"unlur/game"
)

type atlasTable struct {
	Game   string `json:"game"`
	Size   string `json:"size"`
	Rules  string `json:"rules"`
	Engine string `json:"engine"`
	listing
	Summary   []atlasGroup    `json:"summary"`
	Contracts []atlasContract `json:"contracts"`
}

type atlasGroup struct {
	Stones    int     `json:"stones"`
	Classes   int     `json:"classes"`
	Sampled   bool    `json:"sampled"`
	BlackWins float64 `json:"black_wins"`
	Favourite float64 `json:"favourite"`
	Fair      float64 `json:"fair"`
}

type atlasContract struct {
	Contract  []string `json:"contract"`
	Orbit     int      `json:"orbit"`
	BlackWins float64  `json:"black_wins"`
	Low       float64  `json:"low"`
	High      float64  `json:"high"`
	Link      link     `json:"link"`
	Picture   picture  `json:"picture"`
}

// atlas lists a built-in atlas, the contracts nearest to some chance first.
func (s *server) atlas(w http.ResponseWriter, r *http.Request) error {
	const usualSide, anyNumber, even, certain = 6, -1, 50, 100
	q, err := parameters(r)
	if err != nil {
		return err
	}
	usual, _ := game.NewUnlur(usualSide, game.Standard)
	b, err := parseBoard(q, usual)
	if err != nil {
		return err
	}
	stones, err := number(q, "stones", anyNumber, game.CellLimit)
	if err != nil {
		return err
	}
	near, err := number(q, "near", even, certain)
	if err != nil {
		return err
	}
	rows, err := atlas.BuiltIn(b)
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	if len(rows) == 0 {
		return refuse(http.StatusNotFound, "%s has no atlas: sides 6 and 8 have one, under the standard rules", b)
	}

	table := atlasTable{Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(), Engine: rows[0].Engine, Contracts: []atlasContract{}}
	for _, g := range atlas.ByStones(rows) {
		table.Summary = append(table.Summary, atlasGroup{g.Stones, g.Classes, g.Sampled, g.Mean, g.Favourite, g.NearEven})
	}
	rows = slices.DeleteFunc(slices.Clone(rows), func(r atlas.Row) bool { return stones != anyNumber && r.Stones().Len() != stones })
	rows, table.listing, err = pageOf(q, atlas.Nearest(rows, float64(near)/certain, len(rows)))
	if err != nil {
		return err
	}
	for _, row := range rows {
		cells := b.Names(row.Stones())
		table.Contracts = append(table.Contracts, atlasContract{
			Contract: cells, Orbit: row.Orbit, BlackWins: row.BlackWins, Low: row.Low, High: row.High,
			Link:    link{Game: table.Game, Size: table.Size, Rules: table.Rules, Moves: strings.Join(cells, ",")},
			Picture: pictureOf(row.Position, 0),
		})
	}
	return reply(w, table)
}
