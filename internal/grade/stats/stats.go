// Package stats gives the figures that papers report of graded samples.
package stats

import "math"

// A Tally counts the samples of one puzzle. One with no samples is ignored.
type Tally struct{ Samples, Correct int }

// z is the 97.5th percentile of the standard normal distribution.
const z = 1.959963984540054

// Interval returns a 95% interval for the solve rate, which is all correct
// samples divided by all samples. It reports false if there are none.
//
// It is Wilson's score interval at the effective sample size, as for a survey
// that samples clusters: the samples of a puzzle tend to agree, and so say less
// than as many puzzles would. With one sample each it is Wilson's own.
func Interval(puzzles []Tally) (low, high float64, ok bool) {
	var samples, correct float64
	for _, p := range puzzles {
		samples, correct = samples+float64(p.Samples), correct+float64(p.Correct)
	}
	if samples == 0 {
		return 0, 0, false
	}
	rate := correct / samples
	n := samples / designEffect(puzzles, samples, rate)
	return wilsonLow(rate, n), 1 - wilsonLow(1-rate, n), true
}

// wilsonLow is written without a difference, so that it is exactly 0 at a rate of 0.
func wilsonLow(rate, n float64) float64 {
	return rate * rate / (rate + z*z/(2*n) + z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n)))
}

// designEffect divides the cluster-robust variance of the rate by the variance
// that independent samples would give. It is at least 1.
func designEffect(puzzles []Tally, samples, rate float64) float64 {
	var clusters, residuals, squares float64
	for _, p := range puzzles {
		if size := float64(p.Samples); size > 0 {
			residual := float64(p.Correct) - rate*size
			clusters, residuals, squares = clusters+1, residuals+residual*residual, squares+size*size
		}
	}
	if clusters == 1 || clusters == samples || rate == 0 || rate == 1 {
		// Nothing shows how far the samples of a puzzle agree, so take it that they do.
		return squares / samples
	}
	clustered := clusters / (clusters - 1) * residuals / (samples * samples)
	return max(1, clustered/(rate*(1-rate)/(samples-1)))
}

// A Pass is the chance that at least one of K samples solves a puzzle.
type Pass struct {
	K    int
	Rate float64
}

// PassAtK returns pass@k for k = 1, 2, 4 and so on, as far as every puzzle has
// k samples. Each is the mean over the puzzles of the unbiased estimator
// 1 - C(n-c, k) / C(n, k), for c correct samples of n.
func PassAtK(puzzles []Tally) (passes []Pass) {
	count, fewest := 0, math.MaxInt
	for _, p := range puzzles {
		if p.Samples > 0 {
			count, fewest = count+1, min(fewest, p.Samples)
		}
	}
	for k := 1; count > 0 && k <= fewest; k *= 2 {
		sum := 0.0
		for _, p := range puzzles {
			sum += p.passAt(k)
		}
		passes = append(passes, Pass{k, sum / float64(count)})
	}
	return passes
}

// passAt sums the chances that each draw is the first to be correct, since the
// binomials themselves overflow.
func (t Tally) passAt(k int) (chance float64) {
	for drawn := range min(k, t.Samples) {
		if drawn+t.Correct == t.Samples {
			return 1
		}
		chance += (1 - chance) * float64(t.Correct) / float64(t.Samples-drawn)
	}
	return chance
}
