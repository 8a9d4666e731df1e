package playout

import (
	"sync"
	"sync/atomic"

	"unlur/game"
)

// The search runs in rounds. One thread walks the top of the tree and picks
// small subtrees, the threads search those, and the first adds up the results in
// order. Subtrees do not overlap and each has its own seed, so the tree that
// grows does not depend on the number of threads or on their timing.
const (
	subtreeVisits = 2048 // a node with fewer visits is searched by one thread
	picksPerRound = 32
	pickPlayouts  = 16
	soloPlayouts  = 64 // in a round, while the whole tree is one subtree
)

// A job is some playouts below one edge.
type job struct {
	path     []step
	start    board
	seed     random
	playouts int32
	black    tally
	ever     [2][pointLimit]tally // by the colour that took the point
}

type step struct {
	node *node
	edge *edge
}

// plan shares the playouts among subtrees. Until they are reported they count
// as losses on their path, which sends later picks elsewhere.
func (t *Tree) plan(playouts int) []*job {
	planned := 0
	byEdge := make(map[*edge]*job, picksPerRound)
	for ; playouts > 0; playouts -= pickPlayouts {
		if planned == len(t.jobs) {
			t.jobs = append(t.jobs, new(job))
		}
		j, share := t.jobs[planned], int32(min(playouts, pickPlayouts))
		last := t.pick(j, share)
		if same := byEdge[last]; same != nil {
			same.playouts += share
			continue
		}
		j.seed, j.playouts, byEdge[last] = random(t.rng.next()), share, j
		planned++
	}
	return t.jobs[:planned]
}

// pick sets the path and board of j, and returns the path's last edge.
func (t *Tree) pick(j *job, playouts int32) *edge {
	w := t.workers[0]
	w.board.copyFrom(t.board)
	j.path = j.path[:0]
	var parent *node
	for n := t.root; ; {
		e := n.choose()
		e.first.playouts += playouts
		j.path = append(j.path, step{n, e})
		w.board.play(e.at)
		w.expand(parent, n, e)
		parent, n = n, n.child(e)
		if n == nil || n.visits < subtreeVisits || n.proved != game.Unknown {
			j.start.copyFrom(&w.board)
			return e
		}
	}
}

func (t *Tree) run(jobs []*job) {
	var next atomic.Int32
	work := func(w *worker) {
		for i := next.Add(1); int(i) <= len(jobs); i = next.Add(1) {
			jobs[i-1].run(w)
		}
	}
	var group sync.WaitGroup
	for _, w := range t.workers[1:min(len(t.workers), len(jobs))] {
		group.Go(func() { work(w) })
	}
	work(t.workers[0])
	group.Wait()
}

func (j *job) run(w *worker) {
	last := j.path[len(j.path)-1]
	subtree := last.node.child(last.edge)
	w.rng, j.black = j.seed, tally{}
	clear(j.ever[game.Black][:j.start.size])
	clear(j.ever[game.White][:j.start.size])
	for range j.playouts {
		w.board.copyFrom(&j.start)
		scored := points(w.descend(last.node, subtree), game.Black)
		j.black.add(tally{1, scored})
		for _, p := range j.start.points {
			owner := int32(w.board.spot(p).owner)
			j.ever[game.Black][p&pointMask].add(tally{owner & 1, (owner & 1) * scored})
			j.ever[game.White][p&pointMask].add(tally{owner >> 1, (owner >> 1) * (2 - scored)})
		}
	}
}

// report records the job's playouts along its path, from the bottom up.
func (j *job) report() {
	for i := len(j.path) - 1; i >= 0; i-- {
		n, e, scored := j.path[i].node, j.path[i].edge, j.black
		if n.mover == game.White {
			scored = scored.other()
		}
		n.visits += scored.playouts
		e.first.points += scored.points
		n.inheritProof(e)
		for k := range n.edges {
			n.edges[k].ever.add(j.ever[n.mover][n.edges[k].at])
		}
	}
}
