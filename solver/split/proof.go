package split

import (
	"context"
	"math"
	"slices"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/internal/core"
	"unlur/solver/internal/stored"
	"unlur/solver/internal/wire"
	"unlur/tt"
)

// Limits bound a proof. The zero value has none.
type Limits struct {
	// Depth is the number of moves to which the position may be split.
	Depth int
	// Time is the most that the workers spend on one position of that depth. They then give it up.
	Time time.Duration
}

// A Proof is the search for the winner of one position.
type Proof struct {
	position game.Position
	limits   Limits
	worker   core.Worker
	searches []game.Colour    // still to do, each named by the colour that a draw counts for
	tree     core.Tree        // of the first
	bookmark *stored.Bookmark // of that search, or nil without a store
	earlier  uint64           // the nodes of earlier runs
	grain    core.Grain
	leaves   map[core.LeafID]uint64 // their tasks
	spent    map[game.Position]time.Duration

	result   solver.Result
	done     bool
	sections []section // that conclude its certificate
}

// Result returns the winner, which is unknown unless the proof is done and had no need to give up.
// Its nodes and its time are those of all workers.
func (p *Proof) Result() (r solver.Result, done bool) { return p.result, p.done }

// Start adds a proof, which may be done at once.
func (c *Coordinator) Start(position game.Position, limits Limits) (*Proof, error) {
	if err := position.Validate(); err != nil {
		return nil, err
	}
	p := &Proof{position: position, limits: limits, searches: core.Searches(position)}
	p.result.BestMove = game.NoCell
	if p.limits.Depth <= 0 {
		p.limits.Depth = math.MaxInt
	}
	if e := position.Ending(); e.Over() {
		p.result.Winner, p.result.Basis, p.done = e.Outcome, basis.Proved, true
		return p, nil
	}
	if known, ok := c.store.LookUp(position); ok && !c.certifies() {
		p.result.Winner, p.result.BestMove, p.result.Basis, p.done = known.Winner, known.Move, known.Basis, true
		return p, nil
	}
	var err error
	if p.worker, err = c.open(position.Board); err != nil {
		return nil, err
	}
	p.leaves, p.grain = map[core.LeafID]uint64{}, c.grainFor(0, 1)
	c.startSearch(p)
	c.proofs = append(c.proofs, p)
	return p, nil
}

func (p *Proof) job() core.Job {
	return core.Job{Position: p.position, DrawGoesTo: p.searches[0]}
}

func (c *Coordinator) startSearch(p *Proof) {
	job := p.job()
	if c.config.Store != nil {
		var attempts []core.Attempt
		p.bookmark, attempts = c.store.OpenBookmark(p.position, job.DrawGoesTo)
		c.learn(c.header(p.position.Board, job.DrawGoesTo), core.Findings{Attempts: attempts})
		job.Observers, p.earlier = []core.Observer{p.bookmark}, p.earlier+p.bookmark.Nodes()
	}
	p.tree, p.spent = p.worker.NewTree(job, p.limits.Depth), map[game.Position]time.Duration{}
}

func (p *Proof) closeBookmark(proved bool) {
	if p.bookmark != nil {
		p.bookmark.Close(proved)
		p.bookmark = nil
	}
}

// Stop ends a proof with an unknown winner, unless it is done. What it has proved so far stays known.
func (c *Coordinator) Stop(p *Proof) {
	if p.done {
		return
	}
	for leaf := range p.leaves {
		c.cancel(p, leaf)
	}
	p.closeBookmark(false)
	p.done, p.tree, p.spent = true, nil, nil
	c.proofs = slices.DeleteFunc(c.proofs, func(other *Proof) bool { return other == p })
}

func (c *Coordinator) cancel(p *Proof, leaf core.LeafID) {
	if serial, ok := p.leaves[leaf]; ok {
		c.needless = append(c.needless, c.tasks[serial].id)
		delete(c.tasks, serial)
		delete(p.leaves, leaf)
	}
}

// settle acts on what a proof's tree has found.
func (c *Coordinator) settle(p *Proof) error {
	proved, needless := p.tree.Drain()
	for _, leaf := range needless {
		c.cancel(p, leaf)
	}
	root, ended := p.tree.Result()
	h := c.header(p.position.Board, p.searches[0])
	if err := c.share(h, p, proved); err != nil || !ended {
		return err
	}
	return c.conclude(p, &root)
}

// share keeps and passes on the lemmas that the coordinator has drawn from those of the workers.
func (c *Coordinator) share(h wire.Header, p *Proof, lemmas []core.Lemma) error {
	if !c.certifies() {
		c.keep(h, lemmas)
		c.broadcast(h, core.Findings{Lemmas: lemmas})
		return nil
	}
	parts, err := core.CertifyAll(p.worker, p.job(), lemmas)
	if err != nil {
		return err
	}
	checked, err := checkParts(context.Background(), h, parts)
	if err != nil {
		return err
	}
	_, err = c.addParts(h, checked)
	return err
}

// keep stores those of the lemmas that are worth it.
func (c *Coordinator) keep(h wire.Header, lemmas []core.Lemma) {
	if c.config.Store == nil {
		return
	}
	for i := range lemmas {
		if l := &lemmas[i]; l.Nodes >= c.store.LeastNodes() {
			c.store.Put(l.Origin, h.DrawGoesTo, l.Verdict, l.Nodes)
		}
	}
}

// conclude ends one search of a proof, and starts the next if it takes another.
func (c *Coordinator) conclude(p *Proof, root *core.Lemma) error {
	p.closeBookmark(true)
	mayBeDraw := p.position.Board.Goals().AllowsDraws() && root.Winner() == p.searches[0]
	if !mayBeDraw {
		p.sections = nil
	}
	if c.certifies() {
		s, err := c.certifyRoot(p, root.Winner())
		if err != nil {
			return err
		}
		p.sections = append(p.sections, s)
	}
	if mayBeDraw && len(p.searches) > 1 {
		p.searches = p.searches[1:]
		c.startSearch(p)
		return nil
	}
	// The zone is that of the position after Hex's fill-in, whose lemma is stored by itself.
	r := stored.RecordOf(p.position.ToMove, root.Verdict)
	r.Zone, r.Nodes, r.Basis = p.position.Board.Cells(), p.result.Nodes, c.store.Basis()
	if mayBeDraw {
		r.Winner = game.Draw
	}
	if c.certifies() && c.config.Store != nil {
		c.config.Store.PutChecked(p.position, r)
	} else {
		c.store.Keep(p.position, tt.Lemma{Record: r})
	}
	p.result.Winner, p.result.BestMove, p.result.Basis = r.Winner, r.Move, r.Basis
	c.Stop(p)
	return nil
}

// Teach gives the coordinator the result of a position, from a search of its own. It is
// taken on trust, and so is ignored by a coordinator that wants a certificate.
func (c *Coordinator) Teach(p game.Position, r tt.Record) error {
	if c.certifies() || r.Validate(p) != nil {
		return nil
	}
	w, err := c.open(p.Board)
	if err != nil {
		return err
	}
	if r.Basis != basis.Proved {
		c.store.Tainted.Store(true)
	}
	for _, drawGoesTo := range core.Searches(p) {
		lemma := core.Lemma{Origin: p, Verdict: stored.VerdictOf(p, tt.Lemma{Record: r}, drawGoesTo), Nodes: r.Nodes}
		w.Learn(drawGoesTo, core.Findings{Lemmas: []core.Lemma{lemma}})
	}
	return nil
}
