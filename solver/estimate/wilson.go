package estimate

import "math"

// Wilson returns the 95% Wilson score interval for a chance that came up hits
// times in trials. Without trials it is 0 to 1. A trial may also score between 0 and 1, as a
// draw does: such scores vary less than hits and misses with the same mean, so the interval holds.
func Wilson[Hits int | float64](hits Hits, trials int) (low, high float64) {
	if trials <= 0 {
		return 0, 1
	}
	const z = 1.959963984540054 // the normal distribution's 97.5th percentile
	k, n := float64(hits), float64(trials)
	centre := (k + z*z/2) / (n + z*z)
	half := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	// Rounding must not leave a share of 0 or 1 outside its own interval.
	return max(0, min(centre-half, k/n)), min(1, max(centre+half, k/n))
}
