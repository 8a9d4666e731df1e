package serve

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"unlur/game"
	"unlur/graph/template/catalogue"
	"unlur/internal/draw"
)

type templateList struct {
	Size string `json:"size"`
	// Stones are the cells that have templates. Each stands for its images.
	Stones []string `json:"stones"`
	Note   string   `json:"note"`
	listing
	Templates []templateView `json:"templates"`
}

type templateView struct {
	Name    string   `json:"name"`
	Carrier []string `json:"carrier"`
	Link    link     `json:"link"`
	// Address is what /api/template takes.
	Address templateAddress `json:"address"`
	Picture picture         `json:"picture"`
	overlay
}

func (s *server) templates(w http.ResponseWriter, r *http.Request) error {
	q, err := parameters(r)
	if err != nil {
		return err
	}
	b, entries, err := storedTemplates(q)
	if err != nil {
		return err
	}
	matches, err := templateFilter(q, b)
	if err != nil {
		return err
	}
	limits := catalogue.StoredLimits()
	list := templateList{Size: b.Size(), Templates: []templateView{}, Note: fmt.Sprintf(
		"Every minimal template up to symmetry, with at most %d cells to one side, %d to either of two, "+
			"and %d to both.",
		limits[catalogue.OneSide], limits[catalogue.EitherSide], limits[catalogue.BothSides])}
	var stones game.Set
	for _, e := range entries {
		stones = stones.With(e.Stone)
	}
	list.Stones = b.Names(stones)
	entries = slices.DeleteFunc(entries, func(e catalogue.Entry) bool { return !matches(e) })
	entries, list.listing, err = pageOf(q, entries)
	if err != nil {
		return err
	}
	for _, e := range entries {
		list.Templates = append(list.Templates, viewOfTemplate(e))
	}
	return reply(w, list)
}

// storedTemplates returns the board that the parameters name, and its catalogue.
func storedTemplates(q url.Values) (*game.Board, []catalogue.Entry, error) {
	smallest, _ := game.NewUnlur(catalogue.StoredSides()[0], game.Standard)
	b, err := parseBoard(q, smallest)
	if err != nil {
		return nil, nil, err
	}
	entries, err := catalogue.Stored(b)
	if err != nil {
		return nil, nil, refusal{err, http.StatusNotFound}
	}
	return b, entries, nil
}

func viewOfTemplate(e catalogue.Entry) templateView {
	b, f := e.Board, templateFigure(e)
	stone := link{
		Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(), Black: b.Name(e.Stone),
		ToMove: game.White.String(),
	}
	return templateView{
		e.String(), b.Names(e.Carrier), stone, addressOf(e), pictureOf(f.Position, f.Edges), overlayOf(f),
	}
}

func templateFilter(q url.Values, b *game.Board) (func(catalogue.Entry) bool, error) {
	goals, stones := catalogue.Goals(), b.Cells()
	if name := q.Get("goal"); name != "" {
		goal, err := catalogue.ParseGoal(name)
		if err != nil {
			return nil, err
		}
		goals = []catalogue.Goal{goal}
	}
	if name := q.Get("stone"); name != "" {
		c, err := b.ParseCell(name)
		if err != nil {
			return nil, err
		}
		stones = game.Set{}
		for _, s := range b.Symmetries() {
			stones = stones.With(s.Cell(c))
		}
	}
	forces, ok := map[string]func(catalogue.Entry) bool{
		"":           func(catalogue.Entry) bool { return true },
		"corner":     catalogue.Entry.ForcesCorner,
		"third-side": catalogue.Entry.ForcesThirdSide,
		"nothing":    func(e catalogue.Entry) bool { return !e.ForcesCorner() && !e.ForcesThirdSide() },
	}[q.Get("forces")]
	if !ok {
		return nil, fmt.Errorf("forces %.40q is not valid: use corner, third-side or nothing", q.Get("forces"))
	}
	return func(e catalogue.Entry) bool {
		return slices.Contains(goals, e.Goal) && stones.Has(e.Stone) && forces(e)
	}, nil
}

func templateFigure(e catalogue.Entry) draw.Figure {
	t := draw.Template{Board: e.Board, Stone: e.Stone, Sides: e.Sides, Carrier: e.Carrier}
	t.Corner, t.ThirdSide = e.ForcingIntrusions()
	return t.Figure(e.String())
}
