package split

import "unlur/solver/internal/core"

// WithoutModel makes the coordinator's search use seeded playouts as its guide, so that no test follows a network.
func (c Config) WithoutModel() Config {
	c.disabled = core.Model
	return c
}

// SetFinestGrain sets the nodes at which a position is first split, and returns the number before.
func SetFinestGrain(nodes uint64) (before uint64) {
	before, finestGrain = finestGrain, nodes
	return before
}

// Nodes is the nodes of [Coordinator.Progress], without the cost of its estimate.
func (c *Coordinator) Nodes() uint64 { return c.progress.Nodes }
