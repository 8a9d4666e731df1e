package serve

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"unlur/cmd/unlur/internal/pathview"
	"unlur/game"
	"unlur/internal/draw"
)

// export draws the position as the page shows it. The body holds the values on the page, if any.
func (s *server) export(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	q := r.URL.Query()
	format := cmp.Or(q.Get("format"), "svg")
	if format != "svg" && format != "tikz" {
		return fmt.Errorf("unknown format %.40q: use svg or tikz", format)
	}
	body, err := readBody(w, r, maxBodyBytes)
	if err != nil {
		return err
	}
	var values []value
	if len(body) > 0 {
		if err := json.Unmarshal(body, &values); err != nil {
			return fmt.Errorf("the body is not a list of values: %w", err)
		}
	}

	figure := draw.Figure{Position: l.Current.Position()}
	caption := []string{capital(l.board().String()) + "."}
	if q.Get("colour") != "" {
		a, colour, err := analyseConnections(r.Context(), figure.Position, q.Get("colour"))
		if err != nil {
			return err
		}
		figure = pathview.Figure(a, colour)
		caption = append(append(caption, describePath(l, a, colour)[0]), caveats(l, a)...)
	}
	clearFills(&figure)
	figure.Title, figure.Caption = status(l), strings.Join(append(caption, describeEnding(figure.Position)), " ")
	labelStones(&figure, l, switchedOn(q, "chains"), switchedOn(q, "numbers"))
	if err := labelMoves(&figure, l, values); err != nil {
		return err
	}
	if slices.ContainsFunc(values, func(v value) bool { return v.Estimate != nil }) {
		figure.Caption += fmt.Sprintf(" Estimates are the opinion of the engine %s, and are not measured.",
			s.engine(l.board()).Engine(l.board()))
	}
	content, contentType := figure.SVG(), "image/svg+xml"
	if format == "tikz" {
		content, contentType = figure.TikZ(), "text/plain; charset=utf-8"
	}
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, content)
	return nil
}

// clearFills leaves the colours to the values. The marks still tell the notes apart.
func clearFills(f *draw.Figure) {
	for c, note := range f.Notes {
		note.Fill = 0
		f.Notes[c] = note
	}
	for i := range f.Legend {
		f.Legend[i].Note.Fill = 0
	}
}

func labelStones(f *draw.Figure, l line, withChains, withNumbers bool) {
	numbers := l.numbers()
	deciding, sides := decidingChain(f.Position)
	if l.board().Kind() == game.Unlur {
		f.Edges |= sides
	}
	f.Bonded = deciding
	if withChains {
		f.Bonded = f.Position.Stones[game.Black].Union(f.Position.Stones[game.White])
	}
	for _, chain := range chainsOf(f.Position) {
		for c := range chain.cells.All() {
			var note draw.Note
			if withNumbers && numbers[c] > 0 {
				note.Label = strconv.Itoa(numbers[c])
			}
			if withChains && note.Label == "" {
				note.Label = chain.Name
			} else if withChains {
				note.Sublabel = chain.Name
			}
			if deciding.Has(c) {
				note.Fill = draw.Yellow
			}
			f.Annotate(game.SetOf(c), note)
			if numbers[c] > 0 && numbers[c] == l.Current.Plies() {
				f.Latest = game.SetOf(c)
			}
		}
	}
	addKey := func(isShown bool, note draw.Note, text string) {
		if isShown {
			f.Legend = append(f.Legend, draw.Key{Note: note, Text: text})
		}
	}
	addKey(withChains && !f.Bonded.IsEmpty(), draw.Note{Label: "A"}, "the chain that a stone belongs to")
	addKey(withNumbers && len(numbers) > 0, draw.Note{Label: "1"}, "the move that placed a stone")
	addKey(!f.Latest.IsEmpty(), draw.Note{Mark: draw.Ring}, "on a stone: the last move")
	addKey(!deciding.IsEmpty(), draw.Note{Fill: draw.Yellow}, "the chain that ended the game")
}

// labelMoves keeps the marks that cells have, and adds a key for each kind of value that it shows.
func labelMoves(f *draw.Figure, l line, values []value) error {
	addKey := func(k draw.Key) {
		if !slices.Contains(f.Legend, k) {
			f.Legend = append(f.Legend, k)
		}
	}
	for _, v := range values {
		m, err := l.board().ParseMove(v.Move)
		if err != nil {
			return err
		}
		note, key, ok := appearance(v)
		switch c := m.Cell(); {
		case !ok || l.fouls().Has(c):
		case f.Position.Empty().Has(c):
			note.Mark = f.Notes[c].Mark
			f.Annotate(game.SetOf(c), note)
			addKey(key)
		case note.Status == draw.Plain:
			f.Caption += fmt.Sprintf(" %s: %s (imported).", capital(l.board().MoveName(m)), note.Label)
		case note.Status == draw.Proved:
			f.Caption += fmt.Sprintf(" %s: %s (proved).", capital(l.board().MoveName(m)), note.Label)
		default:
			f.Caption += fmt.Sprintf(" %s: ~%s (estimated).", capital(l.board().MoveName(m)), note.Label)
		}
	}
	if fouls := l.fouls(); !fouls.IsEmpty() {
		note := draw.Note{Label: "foul", Status: draw.Proved, Mark: draw.Cross, Fill: draw.Orange}
		f.Annotate(fouls, note)
		addKey(draw.Key{Note: note, Text: "loses at once"})
	}
	return nil
}

func appearance(v value) (draw.Note, draw.Key, bool) {
	proved := map[result]draw.Key{
		win:  {Note: draw.Note{Fill: draw.Blue}, Text: "proved win for the mover"},
		loss: {Note: draw.Note{Fill: draw.Orange}, Text: "proved loss for the mover"},
		tie:  {Note: draw.Note{Fill: draw.Grey}, Text: "proved draw"},
	}
	if key, ok := proved[v.Result]; ok {
		key.Note.Label, key.Note.Status = string(v.Result), draw.Proved
		if v.Source == imported {
			key.Note.Label, key.Note.Status = string(v.Result)+"?", draw.Plain
			key.Text = strings.Replace(key.Text, "proved ", "", 1) + " (source: imported)"
		}
		return key.Note, key, true
	}
	if v.Estimate == nil && v.Result == safe {
		note := draw.Note{Label: "open"}
		const text = "a pass after this stone loses; who wins after more stones is unproved"
		return note, draw.Key{Note: note, Text: text}, true
	}
	if v.Estimate == nil {
		return draw.Note{}, draw.Key{}, false
	}
	key := draw.Key{Note: draw.Note{Label: "n%", Status: draw.Estimated}, Text: "estimated chance for the mover"}
	// The scale is wider than the chances, so that no estimate is as strong as a proof. The page uses the same.
	fill := draw.Scale{Min: -0.25, Max: 1.25, Diverging: true}.Fill(v.Estimate.Chance)
	return draw.Note{Label: v.Estimate.String(), Status: draw.Estimated, Fill: fill}, key, true
}
