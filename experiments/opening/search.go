package opening

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"unlur/game"
	"unlur/solver"
)

const (
	// patience is how long a contract runs before the search looks for a way round it.
	patience = 30 * time.Second
	// contested favours a contract that both seats' plans rest on, and so must upset one of them.
	contested = 4
	// classesPerNode is about how many classes can be planned in the time of one node
	// of the solver. A plan that is upset is followed until it has cost as much as a new one.
	classesPerNode = 16
)

// A search solves the contracts of the cheaper seat's plan, and plans again when
// one comes out otherwise than that plan needs.
type search struct {
	opts   Options
	graph  *graph
	belief *belief
	solved int
	nodes  uint64

	running map[*node]*run
	reports chan report
}

// A run is an attempt at a contract that is under way.
type run struct {
	cancel  context.CancelFunc
	started time.Time
	before  time.Duration // spent on earlier attempts
}

type report struct {
	node    *node
	result  solver.Result
	stopped bool // by the search, and not by the solver's timeout
	err     error
}

func newSearch(o oracle, b *game.Board, opts Options) *search {
	return &search{
		opts: opts,
		graph: &graph{
			board: b, oracle: o, known: opts.known, room: roomyGraph, horizon: math.MaxInt,
			nodes: map[game.Set]*node{},
		},
		belief:  &belief{weights: priorWeights},
		running: map[*node]*run{},
		reports: make(chan report),
	}
}

// decide returns a strategy from root with which the attacker wins, or one with
// which the other seat at least draws. It returns nil if it can prove neither.
func (s *search) decide(ctx context.Context, root *node, attacker game.Seat) (*Strategy, error) {
	defer s.stopRuns()
	s.graph.timeUp = ctx.Done()
	s.lookAhead(root, attacker)
	tick := time.NewTicker(patience)
	defer tick.Stop()
	for {
		s.clockRuns()
		p, needs := s.choosePlan(ctx, root, attacker)
		switch {
		case p == nil:
			return nil, nil
		case len(needs) == 0:
			return p.strategy(), nil
		case ctx.Err() != nil:
			return nil, nil
		}
		s.abandonRuns(needs)
		if err := s.follow(ctx, p, needs, tick.C); err != nil {
			return nil, err
		}
	}
}

// plans returns the attacker's plan and the other seat's, yet to be built.
func (s *search) plans(root *node, attacker game.Seat) (p, rival *plan) {
	return &plan{graph: s.graph, belief: s.belief, root: root, seat: attacker},
		&plan{graph: s.graph, belief: s.belief, root: root, seat: attacker.Other(), drawsSuit: true}
}

// lookAhead grows the graph by one stone at a time. Planning goes depth first, so on a large
// board it would spend all the room on the first move, and know nothing of the others.
func (s *search) lookAhead(root *node, attacker game.Seat) {
	g := s.graph
	p, rival := s.plans(root, attacker)
	g.horizon = root.stones.Len()
	for size := 0; size < len(g.nodes) && g.hasRoom(); {
		size = len(g.nodes)
		g.horizon++
		p.rebuild()
		rival.rebuild()
	}
	g.horizon = math.MaxInt
}

// choosePlan returns the cheaper of the two seats' plans, if either has one, and
// its open contracts. Those come first that may upset it for the least work.
func (s *search) choosePlan(ctx context.Context, root *node, attacker game.Seat) (*plan, []*node) {
	s.belief.fit(s.graph.solved)
	p, rival := s.plans(root, attacker)
	// On a large board there are hours of contracts to judge, so the solving starts meanwhile.
	judging, stop := context.WithTimeout(ctx, patience)
	defer stop()
	for stale := true; stale; stale = s.judgeNeeds(judging, p, rival) {
		p.rebuild()
		rival.rebuild()
	}
	if rival.cost < p.cost {
		p, rival = rival, p
	}
	if math.IsInf(p.cost, 1) {
		return nil, nil
	}
	needs := p.needs()
	urgency := make(map[*node]float64, len(needs))
	for _, n := range needs {
		urgency[n] = (1 - s.belief.chance(n, p.colour(n))) / s.belief.work(n)
		if rival.slot(n).uses > 0 && rival.restsOn(n) {
			urgency[n] *= contested
		}
	}
	slices.SortStableFunc(needs, func(a, b *node) int { return cmp.Compare(urgency[b], urgency[a]) })
	return p, needs
}

// follow solves a plan's needs until it is time to plan again.
func (s *search) follow(ctx context.Context, p *plan, needs []*node, tick <-chan time.Time) error {
	upset, due := false, s.nodes+uint64(len(s.graph.nodes)/classesPerNode)
	for len(needs) > 0 {
		for _, n := range needs {
			if len(s.running) >= s.opts.parallel() {
				break
			}
			if s.running[n] == nil {
				s.start(ctx, n)
			}
		}
		select {
		case <-tick:
			return nil
		case r := <-s.reports:
			if err := s.finish(r); err != nil {
				return err
			}
			wanted := slices.Contains(needs, r.node)
			needs = slices.DeleteFunc(needs, func(n *node) bool { return !n.open() })
			if r.result.Winner != game.Unknown {
				s.opts.Progress(Progress{s.graph.position(r.node.stones), r.result, s.solved, p.seat, len(needs)})
			}
			upset = upset || wanted && math.IsInf(p.passPrice(r.node), 1)
			if ctx.Err() != nil || upset && s.nodes >= due {
				return nil
			}
		}
	}
	return nil
}

func (s *search) start(ctx context.Context, n *node) {
	ctx, cancel := context.WithCancel(ctx)
	s.running[n] = &run{cancel, time.Now(), n.spent}
	go func() {
		defer cancel()
		result, err := s.graph.oracle.Solve(ctx, s.graph.position(n.stones))
		s.reports <- report{n, result, ctx.Err() != nil, err}
	}()
}

func (s *search) finish(r report) error {
	n := r.node
	n.spent = s.running[n].before + r.result.Elapsed
	delete(s.running, n)
	s.nodes += r.result.Nodes
	switch {
	case r.err != nil:
		return r.err
	case r.result.Winner == game.Unknown:
		n.givenUp = !r.stopped
		return nil
	}
	n.result = r.result
	s.solved++
	s.graph.solved = append(s.graph.solved, n)
	s.belief.time += n.spent
	s.belief.effort += s.belief.freshWork(n)
	return nil
}

// clockRuns counts the time of the running attempts against their contracts.
func (s *search) clockRuns() {
	for n, r := range s.running {
		if elapsed := time.Since(r.started); elapsed >= patience {
			n.spent = r.before + elapsed
		}
	}
}

// abandonRuns stops the long attempts that the plan does without. An attempt gets
// as long as all before it together, so a contract that is needed after all gets solved.
func (s *search) abandonRuns(needs []*node) {
	for n, r := range s.running {
		if time.Since(r.started) >= max(patience, r.before) && !slices.Contains(needs, n) {
			r.cancel()
		}
	}
}

func (s *search) stopRuns() {
	for _, r := range s.running {
		r.cancel()
	}
	for len(s.running) > 0 {
		_ = s.finish(<-s.reports) // The outcome no longer depends on these.
	}
}
