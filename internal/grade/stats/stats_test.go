package stats

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func singles(correct, puzzles int) []Tally {
	return append(slices.Repeat([]Tally{{1, 1}}, correct), slices.Repeat([]Tally{{1, 0}}, puzzles-correct)...)
}

// The values are from statsmodels: proportion_confint(method="wilson"), with the
// design effect from the clustered and the plain standard error of an OLS mean.
func TestInterval(t *testing.T) {
	for _, c := range []struct {
		puzzles   []Tally
		low, high float64
	}{
		{singles(2, 5), 0.11762077423264788, 0.7692757187239871},
		{singles(81, 263), 0.2552885198782742, 0.36620957698280004},
		{singles(0, 10), 0, 0.27753279986288926},
		{singles(10, 10), 0.7224672001371106, 1},
		{[]Tally{{4, 4}, {4, 0}, {4, 3}, {4, 1}, {4, 4}}, 0.25486509499587073, 0.8680425409222429},
		{[]Tally{{8, 7}, {2, 0}, {3, 3}, {5, 1}, {1, 1}, {6, 0}}, 0.17053811922604367, 0.8056099357610225},
		{[]Tally{{8, 0}, {8, 0}, {0, 0}, {8, 0}}, 0, 0.5614970317550455},  // as 0 of 3
		{[]Tally{{4, 2}, {4, 2}}, 0.2152160622138775, 0.7847839377861225}, // as 4 of 8
		{[]Tally{{64, 64}}, 0.2065493143772374, 1},                        // as 1 of 1
	} {
		if low, high, ok := Interval(c.puzzles); !ok || !(math.Abs(low-c.low)+math.Abs(high-c.high) < 1e-12) || low < 0 || high > 1 {
			t.Errorf("%v: got %v to %v, want %v to %v", c.puzzles, low, high, c.low, c.high)
		}
	}
	if _, _, ok := Interval([]Tally{{}}); ok {
		t.Error("an interval from no samples")
	}
}

func TestIntervalCoversTheTrueRate(t *testing.T) {
	const runs, trueRate = 2000, 0.25 // the mean of a uniform number cubed
	rng, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		puzzles := make([]Tally, 50)
		for i := range puzzles {
			for ease := math.Pow(rng.Float64(), 3); puzzles[i].Samples < 16; puzzles[i].Samples++ {
				if rng.Float64() < ease {
					puzzles[i].Correct++
				}
			}
		}
		if low, high, _ := Interval(puzzles); low <= trueRate && trueRate <= high {
			covered++
		}
	}
	if share := float64(covered) / runs; share < 0.93 || share > 0.97 {
		t.Errorf("covered in %v of the runs", share)
	}
}

func TestPassAtK(t *testing.T) {
	got := PassAtK([]Tally{{4, 1}, {7, 0}, {0, 0}, {4, 4}, {4, 0}})
	if want := []Pass{{1, 1.25 / 4}, {2, 1.5 / 4}, {4, 2.0 / 4}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := PassAtK(nil); got != nil {
		t.Errorf("got %v from no puzzles", got)
	}
}

func TestPassAtKIsTheRatioOfBinomials(t *testing.T) {
	choose := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	for _, tally := range []Tally{{1, 0}, {1, 1}, {5, 2}, {16, 15}, {200, 13}, {2048, 1}, {2048, 700}} {
		for _, pass := range PassAtK([]Tally{tally}) {
			miss, _ := new(big.Rat).SetFrac(choose(tally.Samples-tally.Correct, pass.K), choose(tally.Samples, pass.K)).Float64()
			if !(math.Abs(pass.Rate-(1-miss)) < 1e-12) {
				t.Errorf("%v: got %v, want %v", tally, pass, 1-miss)
			}
		}
	}
}
