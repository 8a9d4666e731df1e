package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"unlur/game"
	"unlur/graph/template"
	"unlur/graph/template/catalogue"
	"unlur/internal/sidename"
)

// A templateAddress names a template of the catalogue, in the parameters of a request.
type templateAddress struct {
	Size    string `json:"size"`
	Stone   string `json:"stone"`
	Goal    string `json:"goal"`
	Sides   string `json:"sides"`
	Carrier string `json:"carrier"`
}

func addressOf(e catalogue.Entry) templateAddress {
	b := e.Board
	return templateAddress{
		b.Size(), b.Name(e.Stone), e.Goal.String(), strings.Join(sidename.All(b, e.Sides), ","),
		b.FormatCells(e.Carrier),
	}
}

// A trialView is a template after some intrusions by White, each with Black's reply.
type trialView struct {
	Template  templateView `json:"template"`
	Guarantee string       `json:"guarantee"`
	Played    []exchange   `json:"played"`
	// Replies answer each intrusion that is still possible. There are none once the chain is made.
	Replies []exchange `json:"replies"`
	// Chain is the stones that have made the connection, once they have.
	Chain   []string `json:"chain"`
	Picture picture  `json:"picture"`
}

type exchange struct {
	Intrusion string `json:"intrusion"`
	Reply     string `json:"reply"`
}

// A trial is a template's connection as play goes on. The owner is Black.
type trial struct {
	template.Connection
	intrusions game.Set
}

func (s *server) tryTemplate(w http.ResponseWriter, r *http.Request) error {
	q, err := parameters(r)
	if err != nil {
		return err
	}
	e, err := findTemplate(q)
	if err != nil {
		return err
	}
	b, t := e.Board, trial{Connection: e.Connection()}
	v := trialView{Template: viewOfTemplate(e), Guarantee: guarantee(e), Played: []exchange{}, Replies: []exchange{}}
	numbers := map[game.Cell]int{}
	for i, name := range splitNames(q.Get("intrusions")) {
		intrusion, err := t.parseIntrusion(name)
		if err != nil {
			return fmt.Errorf("intrusion %d (%.40s): %w", i+1, name, err)
		}
		answer, err := t.replyTo(r.Context(), intrusion)
		if err != nil {
			return err
		}
		t = t.after(intrusion, answer)
		numbers[intrusion], numbers[answer] = 2*i+1, 2*i+2
		v.Played = append(v.Played, exchange{b.Name(intrusion), b.Name(answer)})
	}
	for intrusion := range t.Carrier.All() {
		if !t.chain().IsEmpty() {
			break
		}
		answer, err := t.replyTo(r.Context(), intrusion)
		if err != nil {
			return err
		}
		v.Replies = append(v.Replies, exchange{b.Name(intrusion), b.Name(answer)})
	}
	p := game.Position{Board: b, Stones: [2]game.Set{game.Black: t.Stones, game.White: t.intrusions}}
	v.Chain, v.Picture = b.Names(t.chain()), labelledPicture(p, e.Sides, numbers)
	return reply(w, v)
}

func findTemplate(q url.Values) (catalogue.Entry, error) {
	_, entries, err := storedTemplates(q)
	if err != nil {
		return catalogue.Entry{}, err
	}
	wanted := templateAddress{"", q.Get("stone"), q.Get("goal"), q.Get("sides"), q.Get("carrier")}
	for _, e := range entries {
		if wanted.Size = e.Board.Size(); addressOf(e) == wanted {
			return e, nil
		}
	}
	return catalogue.Entry{},
		refuse(http.StatusNotFound, "the catalogue has no template with this stone, goal, sides and carrier")
}

func guarantee(e catalogue.Entry) string {
	sides := sidename.All(e.Board, e.Sides)
	goal := "the " + sides[0] + " side"
	switch e.Goal {
	case catalogue.EitherSide:
		goal = fmt.Sprintf("the %s side or the %s side, though White may decide which", sides[0], sides[1])
	case catalogue.BothSides:
		goal = fmt.Sprintf("both the %s side and the %s side", sides[0], sides[1])
	case catalogue.OneSide:
	}
	return fmt.Sprintf(
		"If its %d carrier cells are empty, Black can join %s to %s. That is proved, with White to move.",
		e.Carrier.Len(), e.Board.Name(e.Stone), goal)
}

func (t trial) parseIntrusion(name string) (game.Cell, error) {
	c, err := t.Board.ParseCell(name)
	switch {
	case err != nil:
		return c, err
	case !t.chain().IsEmpty():
		return c, errors.New("the connection is made already")
	case !t.Carrier.Has(c):
		return c, errors.New("it is no empty cell of the carrier")
	}
	return c, nil
}

func (t trial) after(intrusion, answer game.Cell) trial {
	t.intrusions, t.Stones = t.intrusions.With(intrusion), t.Stones.With(answer)
	t.Carrier = t.Carrier.Without(intrusion).Without(answer)
	return t
}

// chain returns the chain that meets every end of the connection, or else the empty set.
func (t trial) chain() game.Set {
	for chain := range t.Board.Chains(t.Stones) {
		if !slices.ContainsFunc(t.Ends, func(end game.Set) bool { return !end.Meets(chain) }) {
			return chain
		}
	}
	return game.Set{}
}

// replyTo returns a reply that makes the connection, or else the nearest that is proved to keep it.
func (t trial) replyTo(ctx context.Context, intrusion game.Cell) (game.Cell, error) {
	candidates := t.Carrier.Without(intrusion).Cells()
	slices.SortStableFunc(candidates, func(a, b game.Cell) int {
		return cmp.Compare(t.Board.Distance(intrusion, a), t.Board.Distance(intrusion, b))
	})
	for _, c := range candidates {
		if !t.after(intrusion, c).chain().IsEmpty() {
			return c, nil
		}
	}
	for _, c := range candidates {
		switch t.after(intrusion, c).Holds(ctx) {
		case template.Yes:
			return c, nil
		case template.Unknown:
			return c, refuse(http.StatusServiceUnavailable, "the time ran out before a reply to %s was proved",
				t.Board.Name(intrusion))
		case template.No:
		}
	}
	return game.NoCell,
		refuse(http.StatusInternalServerError, "a fault in the catalogue: %s has no reply", t.Board.Name(intrusion))
}
