package split

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"unlur/game/basis"
	"unlur/solver/internal/core"
	"unlur/solver/internal/wire"
)

// A TaskID names a task among those of all coordinators, in letters and digits.
type TaskID string

func idOf(run wire.Run, serial uint64) TaskID { return TaskID(fmt.Sprintf("%016x%x", run, serial)) }

// A Task is a message for one worker.
type Task struct {
	ID      TaskID
	Message []byte
}

type task struct {
	id    TaskID
	proof *Proof
	leaf  core.Leaf
}

// The grain is the number of nodes at which a position is split. It grows with each worker's share of the proof so far.
// So a small proof spreads at once, a large one sends few messages, and no task holds up the end for long.
const (
	grainsPerWorker = 24
	coarsestGrain   = 4_000_000
	workersPerGrain = 8 // that the coordinator can serve at the finest grain
)

var finestGrain uint64 = 200

// A lemma is notable, and shared, from a certain number of nodes.
// Most of the lemmas that save work are cheap, so nearly all are shared. But each worker must take
// in those of all others, and the coordinator of a long proof must keep them.
const (
	leastNotable      = 2
	leastCertified    = 16 // where each needs its part of a certificate
	workersPerNotable = 2
	nodesPerNotable   = 1 << 20
)

// grainFor returns that of a proof which has cost some nodes. It has only its share of the workers, but the
// coordinator must serve them all.
func (c *Coordinator) grainFor(nodes uint64, workers int) core.Grain {
	finest := finestGrain * max(1, uint64(workers)/workersPerGrain)
	share := uint64(max(1, workers/max(1, len(c.proofs))))
	split := min(max(nodes/share/grainsPerWorker, finest), coarsestGrain)
	notable := max(leastNotable, uint64(workers)/workersPerNotable, nodes/nodesPerNotable)
	if c.certifies() {
		notable = max(notable, leastCertified)
	}
	return core.Grain{Split: split, Notable: min(split, notable)}
}

// budgetFor returns the work of a task. A task whose move soon looks bad is kept as
// short as the coordinator can serve, since the rest of it would be wasted.
func budgetFor(g core.Grain, workers int, limits core.Numbers) core.Budget {
	const nodesPerWorker, tasksPerGrain = 10, 512
	most := max(2, g.Split/2)
	least := min(max(2, g.Split/8), max(nodesPerWorker*uint64(workers), g.Split/tasksPerGrain))
	return core.Budget{Least: least, Most: most, Notable: g.Notable, Limits: limits}
}

// Next returns a task for one of the given number of threads, over all workers. It reports false if every
// position that could be worked on has a task, or there is no open proof. It may finish a proof.
func (c *Coordinator) Next(threads int) (t Task, found bool, err error) {
	proofs := slices.Clone(c.proofs)
	slices.SortStableFunc(proofs, func(a, b *Proof) int { return cmp.Compare(len(a.leaves), len(b.leaves)) })
	for _, p := range proofs {
		p.grain = c.grainFor(p.earlier+p.result.Nodes, max(1, threads))
		if t, found, err = c.nextOf(p, threads); found || err != nil {
			break
		}
	}
	return t, found, err
}

func (c *Coordinator) nextOf(p *Proof, threads int) (Task, bool, error) {
	for !p.done {
		tree := p.tree
		leaf, found := tree.Assign(p.grain)
		if err := c.settle(p); err != nil {
			return Task{}, false, err
		}
		switch {
		case found:
			return c.newTask(p, leaf, threads), true, nil
		case p.tree != tree: // The proof has gone on to its next search.
		case len(p.leaves) == 0:
			c.Stop(p) // Its limits leave nothing to try.
		default:
			return Task{}, false, nil
		}
	}
	return Task{}, false, nil
}

func (c *Coordinator) newTask(p *Proof, leaf core.Leaf, threads int) Task {
	c.serial++
	t := &task{idOf(c.run, c.serial), p, leaf}
	c.tasks[c.serial], p.leaves[leaf.ID] = t, c.serial
	budget := budgetFor(p.grain, threads, leaf.Limits)
	h := c.header(p.position.Board, p.searches[0])
	message := wire.Task{Header: h, Serial: c.serial, Position: leaf.Position, Budget: budget}
	return Task{t.id, message.Encode()}
}

// An Answer is a worker's message that has passed [Coordinator.Check].
type Answer struct {
	message wire.Answer
	parts   []checkedPart
}

// Task returns the task that was answered.
func (a *Answer) Task() TaskID {
	if root := a.message.Root; root != nil {
		return RootStep(root.Position, root.Time).ID
	}
	return idOf(a.message.Run, a.message.Serial)
}

// Nodes returns the nodes that the task has searched.
func (a *Answer) Nodes() uint64 { return a.message.Nodes }

// Check reads an answer, and passes its parts through the checker. That takes a few
// hundredths of the worker's time, so call it on several goroutines if there are many workers.
func (c *Coordinator) Check(ctx context.Context, message []byte) (*Answer, error) {
	m, err := wire.DecodeAnswer(message)
	if err != nil {
		return nil, err
	}
	a := &Answer{message: m}
	if c.certifies() {
		a.message.Lemmas = nil
		a.parts, err = checkParts(ctx, m.Header, m.Parts)
	}
	return a, err
}

// Accept takes in a checked answer to a task of [Coordinator.Next]. It may be repeated, or come from an earlier run,
// as long as the answers that it cites have come before it. It may finish a proof.
func (c *Coordinator) Accept(a *Answer) error {
	m := &a.message
	if _, err := c.open(m.Board); err != nil {
		return err
	}
	h := c.header(m.Board, m.DrawGoesTo)
	if m.Basis != basis.Proved && !c.certifies() {
		c.store.Tainted.Store(true)
	}
	c.keep(h, m.Lemmas)
	c.learn(h, m.Findings)
	last, err := c.addParts(h, a.parts)
	if errors.Is(err, errUncited) && m.Run != c.run {
		return nil // Its lemmas were lost with the run.
	}
	if err != nil {
		return err
	}
	if len(m.Lemmas) > 0 {
		last = &m.Lemmas[len(m.Lemmas)-1]
	}
	t := c.tasks[m.Serial]
	if t == nil || m.Run != c.run {
		return nil
	}
	return c.finish(t, m, last)
}

func (c *Coordinator) finish(t *task, m *wire.Answer, last *core.Lemma) error {
	p := t.proof
	if m.Header != c.header(p.position.Board, p.searches[0]) {
		return errors.New("an answer belongs to another search than its task")
	}
	delete(c.tasks, m.Serial)
	delete(p.leaves, t.leaf.ID)
	c.progress.Nodes += m.Nodes
	p.result.Nodes += m.Nodes
	p.result.Elapsed += m.Elapsed
	for _, a := range m.Attempts {
		if p.bookmark != nil && a.Nodes >= p.bookmark.LeastNodes() {
			p.bookmark.Note(a)
		}
	}
	outcome := core.TaskOutcome{Nodes: m.Nodes, Proved: m.Proved, Lemma: last}
	if t.leaf.Deepest && p.limits.Time > 0 {
		p.spent[t.leaf.Position] += m.Elapsed
		outcome.GivenUp = p.spent[t.leaf.Position] >= p.limits.Time
	}
	p.tree.Finish(t.leaf.ID, outcome, p.grain)
	return c.settle(p)
}
