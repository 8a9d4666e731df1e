package batch

import (
	"cmp"
	"container/heap"
	"context"
	"fmt"
	"slices"
	"time"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/split"
	"unlur/tt"
)

// A list is the state of a batch's positions. Answers may reach it in any order and any number of times.
type list struct {
	store      *tt.Store                           // may be nil
	earlier    func(game.Position) (Finding, bool) // may be nil
	found      func(game.Position, Finding) error  // may be nil
	proofs     *proofs
	items      []*item
	byPosition map[game.Position]*item
	open       int // items that are not done
	waiting    byBudget
	toSplit    []*item // that have outlasted their last round
	splitting  []splitItem
}

// An item is a position of a job.
type item struct {
	position game.Position // canonical
	job      *Job
	orbit    int
	order    int           // among tasks of equal budget, the item listed first goes first
	tried    time.Duration // the largest budget that it has outlasted
	budget   time.Duration // of its task, if one is waiting or in the queue

	done   bool // proved, or out of budget
	winner game.Outcome
	move   game.Cell
	cost   uint64      // nodes searched
	basis  basis.Basis // of the winner
	source string      // who named the winner, for the report of a conflict
}

type splitItem struct {
	*item
	proof *split.Proof
	ended <-chan struct{}
}

func newList(ctx context.Context, jobs []Job, opts Options, proofs *proofs) (*list, error) {
	l := &list{store: opts.Store, earlier: opts.Earlier, found: opts.Found, proofs: proofs}
	l.byPosition = map[game.Position]*item{}
	for i := range jobs {
		classes, err := jobs[i].Classes()
		if err != nil {
			return nil, err
		}
		for class := range classes {
			if err := cmp.Or(ctx.Err(), l.add(class, &jobs[i])); err != nil {
				return nil, err
			}
		}
	}
	return l, nil
}

// add lists a position, with what earlier runs, the rules and the store know of it.
func (l *list) add(class contracts.Class, job *Job) error {
	p := class.Position
	it := &item{position: p, job: job, orbit: class.Orbit, order: len(l.items), move: game.NoCell}
	l.items, l.byPosition[p] = append(l.items, it), it
	l.open++
	split := 0
	if l.earlier != nil {
		if f, ok := l.earlier(p); ok {
			it.winner, it.move, it.cost, it.basis, it.source = f.Winner, f.Move, f.Nodes, f.Basis, "an earlier run"
			it.tried, split = f.Budget, f.Split
		}
	}
	known, source := tt.Record{Winner: p.Ending().Outcome, Move: game.NoCell, Basis: basis.Proved}, "the rules"
	if l.store != nil && known.Winner == game.Unknown {
		known, _ = l.store.Get(p)
		source = "the database"
	}
	if known.Winner != game.Unknown && (it.winner == game.Unknown || known.Basis > it.basis) {
		it.winner, it.cost = game.Unknown, 0
		return l.settle(it, known, source)
	}
	if it.winner != game.Unknown {
		l.finish(it)
		return it.compare(known, source)
	}
	l.advance(it, split)
	return nil
}

// advance gives an open item its next round, or else splits it deeper than it has been, or else gives it up.
func (l *list) advance(it *item, split int) {
	switch {
	case it.job.nextBudget(it.tried) != 0:
		l.schedule(it)
	case it.job.Split > split:
		it.budget, l.toSplit = 0, append(l.toSplit, it)
	default:
		l.finish(it)
	}
}

// report passes on an item's winner, or the given effort that it has outlasted.
func (l *list) report(it *item, budget time.Duration, split int) error {
	if l.found == nil {
		return nil
	}
	return l.found(it.position, Finding{it.winner, it.move, it.basis, it.cost, budget, split})
}

// schedule gives an item the task of its next round.
func (l *list) schedule(it *item) {
	it.budget = it.job.nextBudget(it.tried)
	heap.Push(&l.waiting, round{it, it.budget})
}

// next returns the waiting task with the least budget.
func (l *list) next() (round, bool) {
	for len(l.waiting) > 0 {
		if next := heap.Pop(&l.waiting).(round); !next.isStale() {
			return next, true
		}
	}
	return round{}, false
}

// apply takes in a worker's answer to a root step. It is an error if that disagrees with another.
func (l *list) apply(a split.RootResult, worker string) error {
	p, toCanonical := a.Position.Canonical()
	it, listed := l.byPosition[p]
	record := tt.Record{Winner: a.Winner, Move: a.Move, Nodes: a.Nodes, Basis: a.Basis}
	switch {
	case !listed && a.Winner == game.Unknown:
		return nil
	case !listed: // It belongs to other jobs, or is a reply to a position that a queue of format 1 has split.
		return l.proofs.teach(a.Position, l.save(a.Position, record))
	case a.Winner != game.Unknown:
		record.Move = toCanonical.Cell(a.Move)
		return l.prove(it, record, fmt.Sprintf("worker %.80q", worker))
	case it.done || it.budget == 0 || a.Time <= it.tried:
		return nil
	}
	it.tried = a.Time
	it.cost += a.Nodes
	if it.budget <= it.tried {
		l.advance(it, 0)
	}
	return l.report(it, it.tried, 0)
}

// prove records a new winner, and stores it.
func (l *list) prove(it *item, r tt.Record, source string) error {
	if it.winner != game.Unknown {
		return it.compare(r, source)
	}
	r.Nodes += it.cost
	l.save(it.position, r)
	return l.settle(it, r, source)
}

// settle ends an item with a winner.
func (l *list) settle(it *item, r tt.Record, source string) error {
	it.winner, it.move, it.cost = r.Winner, r.Move, r.Nodes
	it.source, it.basis = source, r.Basis
	l.finish(it)
	return l.report(it, 0, 0)
}

// compare returns an error if a record names another winner than the item has.
func (it *item) compare(r tt.Record, source string) error {
	if r.Winner == it.winner || r.Winner == game.Unknown {
		return nil
	}
	return fmt.Errorf("%w on %s: the winner is %s by %s, and %s by %s", tt.ErrConflict, it.position,
		it.winner, describe(it.source, it.basis), r.Winner, describe(source, r.Basis))
}

// describe names one side of a conflict.
func describe(source string, b basis.Basis) string {
	if b.IsImported() {
		return source + " (imported)"
	}
	return source
}

// save stores a result with the whole board as its zone, and returns it so.
func (l *list) save(p game.Position, r tt.Record) tt.Record {
	r.Zone = p.Board.Cells()
	if l.store != nil {
		l.store.Put(p, r)
	}
	return r
}

// finish ends the work on an item, proved or not.
func (l *list) finish(it *item) {
	if !it.done {
		l.open--
	}
	it.done, it.budget = true, 0
}

// split takes in the proofs that have ended, and starts others until the given number are under way.
func (l *list) split(atOnce int) (err error) {
	for len(l.splitting) < atOnce && len(l.toSplit) > 0 {
		s := splitItem{item: l.toSplit[0]}
		l.toSplit = l.toSplit[1:]
		limits := split.Limits{Depth: s.job.Split, Time: s.job.Budget}
		if s.proof, s.ended, err = l.proofs.start(s.position, limits); err != nil {
			return err
		}
		l.splitting = append(l.splitting, s)
	}
	l.splitting = slices.DeleteFunc(l.splitting, func(s splitItem) bool {
		if !s.isOver() {
			return false
		}
		err = cmp.Or(err, l.takeProof(s))
		return true
	})
	return err
}

// isOver reports whether the proof has ended, or a late answer has made it needless.
func (s splitItem) isOver() bool {
	select {
	case <-s.ended:
		return true
	default:
		return s.done
	}
}

func (l *list) takeProof(s splitItem) error {
	r := l.proofs.stop(s.proof)
	if r.Winner == game.Unknown && s.done { // A late answer has made the proof needless.
		return nil
	}
	if r.Winner == game.Unknown {
		s.cost += r.Nodes
		l.finish(s.item)
		return l.report(s.item, s.job.Budget, s.job.Split)
	}
	return l.prove(s.item, tt.Record{Winner: r.Winner, Move: r.BestMove, Nodes: r.Nodes, Basis: r.Basis}, "its split")
}

func (l *list) rows() []contracts.Row {
	rows := make([]contracts.Row, len(l.items))
	for i, it := range l.items {
		rows[i] = contracts.Row{
			Class:  contracts.Class{Position: it.position, Orbit: it.orbit},
			Result: solver.Result{Winner: it.winner, BestMove: it.move, Nodes: it.cost, Basis: it.basis},
		}
	}
	return rows
}

// A round is one attempt at an item, as a root step.
type round struct {
	item   *item
	budget time.Duration
}

func (k round) task() split.Task { return split.RootStep(k.item.position, k.budget) }

// isStale reports whether the round is over.
func (k round) isStale() bool { return k.item.budget != k.budget }

// byBudget is a heap of rounds.
type byBudget []round

func (h byBudget) Len() int      { return len(h) }
func (h byBudget) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *byBudget) Push(x any)   { *h = append(*h, x.(round)) }

func (h byBudget) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].budget, h[j].budget), h[i].item.order-h[j].item.order) < 0
}

func (h *byBudget) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
