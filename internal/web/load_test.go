package web

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/sudoku/internal/testkit"
)

var fullLoad = flag.Bool("load", false, "make TestLoad a run of 20,000 requests, at most a minute long")

// A trial is a request and the answer that it must get.
type trial struct {
	target, body string
	status       int
	verdicts     string
	boards       []string // tell one request's reply from another's
}

// trials returns 200 requests: 168 good, 30 bad and 2 past a limit.
func trials(rng *rand.Rand, l limits) (mix []trial) {
	judged := func(count int) trial {
		t := trial{target: "/v1/check", status: http.StatusOK}
		var verdicts []string
		for range count {
			board := testkit.Random(rng, testkit.Classic())
			t.boards = append(t.boards, board.String())
			verdicts = append(verdicts, map[bool]string{true: "ok", false: "conflict"}[board.Valid()])
		}
		t.body, t.verdicts = lines(t.boards...), strings.Join(verdicts, " ")
		return t
	}
	for range 120 {
		mix = append(mix, judged(1))
	}
	for range 8 {
		mix = append(mix, judged(100))
	}
	cases := testkit.Cases()
	for i := range 30 {
		c := cases[i%len(cases)]
		mix = append(mix, trial{"/v1/check?require=unique", c.Text, 200, c.Verdict, []string{c.Text}})
	}
	packed := gzipped(judged(100).body)
	for range 10 {
		mix = append(mix,
			trial{"/v1/grade", responding(proper, "It is "+solution), 200, "correct", []string{proper}},
			trial{"/v1/check?require=best", proper, 400, string(badParameter), nil},
			trial{"/v1/solve", "Just some words.", 422, string(noBoard), nil},
			trial{"/v1/check", packed[:len(packed)/2], 422, string(unreadable), nil})
	}
	note := "# " + strings.Repeat("z", 1021) + "\n"
	mix = append(mix,
		trial{"/v1/check", strings.Repeat("\n", int(l.body)+1), 413, string(tooLarge), nil},
		trial{"/v1/check", gzipped(strings.Repeat(note, int(l.unpacked)/len(note)+1)), 413, string(tooLarge), nil})
	rng.Shuffle(len(mix), func(i, j int) { mix[i], mix[j] = mix[j], mix[i] })
	return mix
}

func (t trial) run(client *http.Client, addr string) error {
	response, err := client.Post("http://"+addr+t.target, "text/plain", strings.NewReader(t.body))
	if err != nil {
		return err
	}
	a, err := decode(response)
	if err != nil {
		return err
	}
	var boards []string
	for _, board := range a.Boards {
		boards = append(boards, board.Board)
	}
	if a.status != t.status || a.verdicts() != t.verdicts || !slices.Equal(boards, t.boards) || a.Summary.Boards+a.Summary.Records != len(t.boards) {
		return fmt.Errorf("%s: got %d %.200s, want %d %.40s", t.target, a.status, a.text, t.status, t.verdicts)
	}
	return nil
}

// TestLoad verifies every answer under concurrent requests. It reports time and
// memory, those of the clients included, and asserts neither.
func TestLoad(t *testing.T) {
	const clients, mebibytes = 16, float64(mebibyte)
	rounds, perRound := 1, 200
	if *fullLoad {
		rounds, perRound = 5, 4000
	}
	l := defaultLimits()
	l.wait, l.work = patience, 4*patience // a slow machine is no wrong answer
	s, mix := start(t, l), trials(testkit.Rand(1), l)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}, Timeout: 4 * patience}
	defer client.CloseIdleConnections()

	deadline := time.Now().Add(time.Minute)
	for round := 1; round <= rounds && !t.Failed() && time.Now().Before(deadline); round++ {
		began, took := time.Now(), make([]time.Duration, perRound)
		var wg sync.WaitGroup
		for first := range clients {
			wg.Go(func() {
				for i := first; i < perRound && !t.Failed() && time.Now().Before(deadline); i += clients {
					sent := time.Now()
					if err := mix[i%len(mix)].run(client, s.addr); err != nil {
						t.Error(err)
					}
					took[i] = time.Since(sent)
				}
			})
		}
		wg.Wait()
		elapsed := time.Since(began)
		eventually(t, "all room is given back", func() bool { return s.memory.free.Load() == l.held })

		took = slices.DeleteFunc(took, func(d time.Duration) bool { return d == 0 })
		slices.Sort(took)
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the second one empties the pools
		runtime.ReadMemStats(&memory)
		if len(took) > 0 {
			t.Logf("round %d: %d requests, %.0f a second, median %v, 99th percentile %v; live heap %.1f MiB, %.0f MiB from the system, %d goroutines",
				round, len(took), float64(len(took))/elapsed.Seconds(), took[len(took)/2].Round(10*time.Microsecond), took[len(took)*99/100].Round(time.Millisecond),
				float64(memory.HeapAlloc)/mebibytes, float64(memory.Sys)/mebibytes, runtime.NumGoroutine())
		}
	}
}
