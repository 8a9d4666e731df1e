package split

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/certificate"
	"unlur/solver/internal/core"
	"unlur/solver/internal/wire"
	"unlur/solver/proof"
)

var errUncited = errors.New("a part assumes a lemma that no checked part offers")

// A checkedPart holds if the lemmas that it assumes do.
type checkedPart struct {
	entry   wire.Entry // with no links yet
	assumed []proof.Digest
}

func checkParts(ctx context.Context, h wire.Header, parts []core.Part) (checked []checkedPart, err error) {
	for _, part := range parts {
		found, err := proof.CheckSection(ctx, h.Board, part.Section)
		if err != nil {
			return nil, fmt.Errorf("the checker rejects a part: %w", err)
		}
		offered := slices.Collect(found.Offered())
		if len(offered) != len(part.Offers) {
			return nil, fmt.Errorf("a part offers %d lemmas, and its answer describes %d",
				len(offered), len(part.Offers))
		}
		e := wire.Entry{Board: h.Board, DrawGoesTo: h.DrawGoesTo, Section: part.Section}
		for i, l := range offered {
			o := wire.Offer{Lemma: l, Hint: part.Offers[i]}
			if err := checkOffer(h, o); err != nil {
				return nil, err
			}
			e.Offers = append(e.Offers, o)
		}
		checked = append(checked, checkedPart{e, found.Assumed()})
	}
	return checked, nil
}

// checkOffer checks what a worker says of a lemma beside its part, and that the lemma is a win in its search.
func checkOffer(h wire.Header, o wire.Offer) error {
	l, b, move := &o.Lemma, h.Board, o.Hint.Move
	switch {
	case l.AllowsDraw != (b.Goals().AllowsDraws() && l.Winner == h.DrawGoesTo):
		return errors.New("a part counts a draw differently from its search")
	case o.Hint.Loser.Meets(l.Stones.Union(l.Empty)) || !l.Loser.SubsetOf(o.Hint.Loser):
		return errors.New("a lemma does not hold in the position that its answer gives")
	case move == game.NoCell:
		return nil
	}
	touched := b.Touched(b.Flood(game.SetOf(move), l.Stones))
	if !l.Stones.Has(move) || b.Judge(l.Winner, touched).Outcome == l.Winner.Other().Wins() {
		return fmt.Errorf("the move %s does not lead to its lemma, or is a foul", b.Name(move))
	}
	return nil
}

// addParts keeps parts whose assumptions are known, and learns their lemmas. It returns the last of those, if any.
func (c *Coordinator) addParts(h wire.Header, parts []checkedPart) (last *core.Lemma, err error) {
	for _, part := range parts {
		l := c.boards[h.Board]
		if part.entry.Links, err = l.linksOf(part.assumed); err != nil {
			return nil, err
		}
		if err := l.add(part.entry); err != nil {
			return nil, err
		}
		last = c.learnEntry(part.entry)
	}
	return last, nil
}

func (c *Coordinator) learnEntry(e wire.Entry) (last *core.Lemma) {
	var lemmas []core.Lemma
	for _, o := range e.Offers {
		if isCitable(&o.Lemma) {
			lemmas = appendLemmas(lemmas, e.Board, o)
		}
	}
	if len(lemmas) == 0 {
		return nil
	}
	c.learn(c.header(e.Board, e.DrawGoesTo), core.Findings{Lemmas: lemmas})
	return &lemmas[len(lemmas)-1]
}

// isCitable reports whether a search can hold a lemma exactly as it was offered, as it must to cite it.
func isCitable(l *proof.Lemma) bool {
	hard := l.Empty
	for _, pair := range l.Pairs {
		hard = hard.Without(pair[0]).Without(pair[1])
	}
	return len(l.Pairs) <= core.MaxPairs && !l.Harmless.Meets(l.Stones.Union(l.Loser).Union(hard))
}

// appendLemmas appends an offered loss as the search sees it, and the win by the move that leads there.
func appendLemmas(list []core.Lemma, b *game.Board, o wire.Offer) []core.Lemma {
	l := &o.Lemma
	loss := core.Lemma{Origin: game.Position{Board: b, ToMove: l.Winner.Other()}, Nodes: o.Hint.Nodes, Certified: true}
	loss.Origin.Stones[l.Winner], loss.Origin.Stones[l.Winner.Other()] = l.Stones, o.Hint.Loser
	loss.Verdict = core.Verdict{Move: game.NoCell, Empty: l.Empty, Loser: l.Loser, Pairs: l.Pairs, Harmless: b.Cells()}
	if b.Kind() != game.Hex {
		// No further stone can come where there is one, or where the zone needs none.
		loss.Harmless = l.Harmless.Union(l.Stones).Union(l.Empty).Union(l.Loser)
	}
	list = append(list, loss)
	if move := o.Hint.Move; move != game.NoCell {
		win := loss
		win.Origin.Stones[l.Winner], win.Origin.ToMove = l.Stones.Without(move), l.Winner
		win.MoverWins, win.Move, win.Empty, win.Certified = true, move, l.Empty.With(move), false
		list = append(list, win)
	}
	return list
}

// A section is one that proves a position, and the numbers of the offers that it assumes.
type section struct {
	data  []byte
	links []uint64
}

func (c *Coordinator) certifyRoot(p *Proof, winner game.Colour) (section, error) {
	job := p.job()
	search := func(position game.Position) (core.Verdict, bool) {
		inner := job
		inner.Position = position
		return p.worker.Search(inner)
	}
	data, err := p.worker.Certify(core.HeaderOf(job, winner), job, search)
	if err != nil {
		return section{}, fmt.Errorf("%s: %w", p.position, err)
	}
	part, err := proof.CheckSection(context.Background(), p.position.Board, data)
	if err != nil {
		return section{}, fmt.Errorf("the checker rejects the last part for %s: %w", p.position, err)
	}
	links, err := c.boards[p.position.Board].linksOf(part.Assumed())
	return section{data, links}, err
}

// WriteCertificate writes a certificate of a claim that follows from some finished proofs on its board.
// It needs [Config.Parts]. After an error, discard it.
func (c *Coordinator) WriteCertificate(ctx context.Context, w io.Writer, claim proof.Claim, proofs ...*Proof) error {
	var roots []section
	for _, p := range proofs {
		if !c.certifies() || p.position.Board != claim.Start.Board || p.result.Winner == game.Unknown {
			return fmt.Errorf("there is no certified proof of %s for the claim", p.position)
		}
		roots = append(roots, p.sections...)
	}
	return writeChecked(ctx, w, claim, c.config.Parts, func(out *certificate.Writer) error {
		if len(roots) == 0 {
			return nil
		}
		return c.boards[claim.Start.Board].write(ctx, out, roots)
	})
}

// writeChecked writes a certificate with the sections that fill adds. The whole passes
// through the checker as it is written, since the parts of earlier runs come from a file in dir.
func writeChecked(
	ctx context.Context, w io.Writer, claim proof.Claim, dir string, fill func(*certificate.Writer) error,
) error {
	written, pipe := io.Pipe()
	verdict := make(chan error)
	go func() {
		_, err := proof.VerifyWithin(ctx, written, math.MaxInt64) // Each section has been checked by itself before.
		if err != nil {
			err = fmt.Errorf("the checker rejects the certificate from the parts in %s: %w", dir, err)
		}
		written.CloseWithError(err)
		verdict <- err
	}()
	out := certificate.NewWriter(io.MultiWriter(w, pipe), claim)
	err := fill(out)
	if err == nil {
		err = out.Close()
	}
	pipe.CloseWithError(err)
	return cmp.Or(err, <-verdict)
}
