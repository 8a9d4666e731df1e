// Package schedule runs the top of a search whose leaves are tasks for other machines, and says where the tasks go.
//
// It proves nothing itself. It can only take the steps of a [search.Stepper], and hand on what the tasks found.
package schedule

import (
	"math"
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/order"
	"unlur/solver/internal/search"
)

// A Tree implements [core.Tree].
type Tree struct {
	search   search.Stepper
	job      search.Job
	maxDepth int
	grain    core.Grain
	log      core.Log

	top         branch
	tasks       map[core.LeafID]*task
	lastID      core.LeafID
	unavailable map[arena.Position]outcome // the positions that can get no task
	needless    []core.LeafID
	result      *core.Lemma
}

// A branch is a position with tasks at it or below it.
type branch struct {
	tasks    int
	own      core.LeafID // the task of the position itself, or 0
	work     uint64
	children map[arena.Cell]*branch
}

type task struct {
	path       []arena.Cell
	position   arena.Position
	workBefore uint64 // the nodes that the position had cost
}

// An outcome is what the search for a leaf has found below a position.
type outcome uint8

const (
	exhausted outcome = iota // every leaf was given up
	busy                     // every leaf has a task, or was given up
	assigned
)

// NewTree starts a tree that splits the job's position to at most the given number of moves.
func NewTree(s search.Stepper, job search.Job, maxDepth int) *Tree {
	t := &Tree{search: s, job: job, maxDepth: maxDepth, log: core.Log{LeastAttempt: math.MaxUint64}}
	t.tasks, t.unavailable = map[core.LeafID]*task{}, map[arena.Position]outcome{}
	t.job.Observers = append(slices.Clip(job.Observers), &t.log)
	return t
}

func (t *Tree) start(g core.Grain) *search.Frame {
	t.grain, t.log.LeastLemma = g, g.Notable
	return t.search.Start(&t.job)
}

// Assign implements [core.Tree].
func (t *Tree) Assign(g core.Grain) (core.Leaf, bool) {
	for i := 0; i < len(reaches) && t.result == nil; {
		d := descent{Tree: t, reach: reaches[i]}
		if d.assign(t.start(g), &t.top, order.NoLimits) != assigned {
			i++
		} else if t.tasks[d.leaf.ID] != nil { // The way back may have shown the leaf to be needless.
			return d.leaf, true
		}
	}
	return core.Leaf{}, false
}

// A descent is one search for a leaf.
type descent struct {
	*Tree
	reach float64
	path  []arena.Cell
	leaf  core.Leaf
}

func (d *descent) assign(f *search.Frame, b *branch, limits order.Limits) outcome {
	d.enter(f, b)
	defer d.leave(f, b)
	if o, unavailable := d.unavailable[f.Position()]; unavailable || !f.IsOpen() {
		return o
	}
	if b.tasks == 0 && d.isLeaf(f) {
		d.giveTask(f, b, limits)
		return assigned
	}
	var tried, moves arena.Set
	o := exhausted
	for f.IsOpen() {
		moves = d.search.Moves(f)
		next, found := d.choose(f, b, moves, tried)
		if !found {
			break
		}
		child, inner := d.search.Descend(f, next.Move), b.child(next.Move)
		d.path = append(d.path[:f.Depth()], next.Move)
		below := d.assign(child, inner, limits.Below(&f.Order, next))
		b.attach(next.Move, inner)
		d.search.BackUp(f, child)
		if below == assigned {
			return assigned
		}
		o = max(o, below)
		if child.IsOpen() || f.Live().Has(next.Move) {
			tried = tried.With(next.Move)
		}
	}
	if f.IsOpen() && !moves.Within(tried) {
		return busy // Some moves were out of reach.
	}
	if f.IsOpen() && o == exhausted {
		d.unavailable[f.Position()] = exhausted
	}
	return o
}

// isLeaf reports whether f is too deep to split, or has cost too little.
func (t *Tree) isLeaf(f *search.Frame) bool {
	return f.Depth() >= t.maxDepth || t.search.Spent(f) < t.grain.Split
}

func (d *descent) giveTask(f *search.Frame, b *branch, limits order.Limits) {
	d.lastID++
	b.own, b.tasks = d.lastID, 1
	d.tasks[b.own] = &task{slices.Clip(d.path[:f.Depth()]), f.Position(), d.search.Spent(f)}
	d.unavailable[f.Position()] = busy
	d.leaf = core.Leaf{ID: b.own, Position: d.job.Arena.BoardPosition(f.Position()), Deepest: f.Depth() >= d.maxDepth}
	d.leaf.Limits.Proof = float32(min(limits.Proof, math.MaxFloat32))
	d.leaf.Limits.Disproof = float32(min(limits.Disproof, math.MaxFloat32))
}

func (t *Tree) enter(f *search.Frame, b *branch) {
	t.search.Enter(f)
	b.work = t.search.Spent(f)
}

// leave stores f, and cancels the tasks below it that cannot matter any more.
func (t *Tree) leave(f *search.Frame, b *branch) {
	for m := range t.job.Arena.All.All() {
		if inner := b.children[m]; inner != nil && (!f.IsOpen() || !f.Live().Has(m)) {
			t.cancel(inner)
			b.attach(m, inner)
		}
	}
	if !f.IsOpen() {
		t.cancel(b)
	}
	t.search.Leave(f)
	if f.Depth() == 0 && !f.IsOpen() && t.result == nil {
		t.result = t.search.Root().Lemma
	}
}

func (t *Tree) cancel(b *branch) {
	if b.own != 0 {
		t.needless = append(t.needless, b.own)
		t.release(b)
	}
	for _, inner := range b.children {
		t.cancel(inner)
	}
	b.children, b.tasks = nil, 0
}

// release ends the task of a branch's own position.
func (t *Tree) release(b *branch) {
	delete(t.unavailable, t.tasks[b.own].position)
	delete(t.tasks, b.own)
	b.own, b.tasks = 0, 0
}

// child returns the branch of the move m, or a new one.
func (b *branch) child(m arena.Cell) *branch {
	if inner := b.children[m]; inner != nil {
		return inner
	}
	return &branch{}
}

// attach keeps the branch of the move m while it has tasks, and counts b's tasks again.
func (b *branch) attach(m arena.Cell, inner *branch) {
	if b.children == nil {
		b.children = map[arena.Cell]*branch{}
	}
	b.children[m], b.tasks = inner, 0
	if inner.tasks == 0 {
		delete(b.children, m)
	}
	for _, inner := range b.children {
		b.tasks += inner.tasks
	}
}

// Finish implements [core.Tree].
func (t *Tree) Finish(id core.LeafID, o core.TaskOutcome, g core.Grain) {
	if k := t.tasks[id]; k != nil {
		t.backUp(t.start(g), &t.top, k, &o)
	}
}

// backUp goes down to a task's position. On its way back it counts the task's nodes, and applies its result.
func (t *Tree) backUp(f *search.Frame, b *branch, k *task, o *core.TaskOutcome) {
	t.enter(f, b)
	defer t.leave(f, b)
	if f.Depth() == len(k.path) {
		t.release(b)
		t.finishLeaf(f, k, o)
		return
	}
	f.AddWork(o.Nodes)
	// If a lemma has settled the position or the move meanwhile, leave cancels the task.
	if m := k.path[f.Depth()]; f.IsOpen() && f.Possible().Has(m) {
		child, inner := t.search.Descend(f, m), b.children[m]
		t.backUp(child, inner, k, o)
		b.attach(m, inner)
		t.search.BackUp(f, child)
	}
	t.search.Moves(f)
}

func (t *Tree) finishLeaf(f *search.Frame, k *task, o *core.TaskOutcome) {
	// The task's own report of its position may have brought its nodes into the table already.
	if spent := t.search.Spent(f); spent < k.workBefore+o.Nodes {
		f.AddWork(k.workBefore + o.Nodes - spent)
	}
	if o.GivenUp {
		t.unavailable[f.Position()] = exhausted
	}
	// The tables may have dropped the task's lemma already, or the search may use none.
	if o.Proved && f.IsOpen() && (o.Lemma == nil || !t.search.Adopt(f, o.Lemma)) {
		f.AddWork(t.grain.Split) // Asking again would give the same answer, so this has the position split.
	}
}

// Drain implements [core.Tree].
func (t *Tree) Drain() (proved []core.Lemma, needless []core.LeafID) {
	needless, t.needless = t.needless, nil
	return t.log.Take().Lemmas, needless
}

// Result implements [core.Tree].
func (t *Tree) Result() (core.Lemma, bool) {
	if t.result == nil {
		return core.Lemma{}, false
	}
	return *t.result, true
}
