package serve

import (
	"cmp"
	"math"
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
	// Note says how far the figures can be trusted.
	Note string `json:"note"`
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
	NearEven  float64 `json:"near_even"`
}

type atlasContract struct {
	Contract  []string `json:"contract"`
	Orbit     int      `json:"orbit"`
	BlackWins float64  `json:"black_wins"`
	interval
	Played  *selfPlay `json:"played,omitempty"`
	Link    link      `json:"link"`
	Picture picture   `json:"picture"`
}

// A selfPlay is Black's score in the panel's games on a contract, with its 95% interval.
type selfPlay struct {
	BlackWins float64 `json:"black_wins"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	Games     int     `json:"games"`
}

// playedOn returns the games on a row's contract, or nil if there are none.
func playedOn(r *atlas.Row) *selfPlay {
	if r.Games == 0 {
		return nil
	}
	return &selfPlay{r.BlackWins, r.Low, r.High, r.Games}
}

// atlas lists a built-in atlas, the contracts nearest to some score first.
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

	table := atlasTable{
		Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(),
		Engine: rows[0].Engine, Note: atlasNote, Contracts: []atlasContract{},
	}
	for _, g := range atlas.ByStones(rows) {
		table.Summary = append(table.Summary, atlasGroup{
			g.Stones, g.Classes, g.Sampled, g.Mean, g.Favourite, g.NearEven,
		})
	}
	onlyPlayed := switchedOn(q, "played")
	var listed []*atlas.Row
	for i, r := range rows {
		if (stones == anyNumber || r.Stones().Len() == stones) && (!onlyPlayed || r.Games > 0) {
			listed = append(listed, &rows[i])
		}
	}
	distance := func(r *atlas.Row) float64 { return math.Abs(r.BlackWins - float64(near)/certain) }
	slices.SortStableFunc(listed, func(a, b *atlas.Row) int { return cmp.Compare(distance(a), distance(b)) })
	listed, table.listing, err = pageOf(q, listed)
	if err != nil {
		return err
	}
	for _, row := range listed {
		cells, predicted := b.Names(row.Stones()), row.Predicted()
		table.Contracts = append(table.Contracts, atlasContract{
			Contract: cells, Orbit: row.Orbit, BlackWins: predicted.Score,
			interval: intervalOf(predicted.Low, predicted.High), Played: playedOn(row),
			Link:    link{Game: table.Game, Size: table.Size, Rules: table.Rules, Moves: strings.Join(cells, ",")},
			Picture: pictureOf(row.Position, 0),
		})
	}
	return reply(w, table)
}

const atlasNote = "A score is Black's between equally strong players of a panel. " +
	"With ~ it is predicted from a search, by a fit to games on other contracts, and may prove lopsided in play. " +
	"A bracket is a 95% interval for a further player."
