package web

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"
)

// A running server listens on loopback until it is stopped or the test ends.
type running struct {
	*handler
	addr string
	stop context.CancelFunc
	wait func() error
}

func start(t *testing.T, l limits) running {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	h, ended := newHandler(l), make(chan error, 1)
	go func() { ended <- serve(ctx, listener, h, l) }()
	s := running{h, listener.Addr().String(), stop, sync.OnceValue(func() error { return <-ended })}
	t.Cleanup(func() { _ = s.wait() }) // the tests of shutdown look at the error
	return s
}

// send opens a connection and writes text, as a client that reads only afterwards.
func (s running) send(t *testing.T, text string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", s.addr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		t.Fatal(err)
	}
	write(t, conn, text)
	return conn
}

func (s running) awaitBody(t *testing.T) {
	t.Helper()
	eventually(t, "the body starts to arrive", func() bool { return s.memory.free.Load() < s.limits.held })
}

func write(t *testing.T, conn net.Conn, text string) {
	t.Helper()
	if _, err := io.WriteString(conn, text); err != nil {
		t.Fatal(err)
	}
}

func head(target string, length int, headers ...string) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n%s\r\n", target, length, strings.Join(headers, ""))
}

func expectReply(t *testing.T, conn net.Conn, want string) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	if a, err := decode(response); err != nil || a.verdicts() != want {
		t.Errorf("got %+v, %v; want %s", a, err, want)
	}
}

func TestOversizedBodyGetsItsReason(t *testing.T) {
	s := start(t, defaultLimits())
	size := 3 * int(s.limits.body)
	expectReply(t, s.send(t, head("/v1/check", size)+strings.Repeat("\n", size)), "too-large")
	expectReply(t, s.send(t, head("/v1/check", size, "Expect: 100-continue\r\n")), "too-large")
}

func TestStalledClientsAreCutOff(t *testing.T) {
	l := defaultLimits()
	l.transfer = 100 * time.Millisecond
	expectReply(t, start(t, l).send(t, head("/v1/check", 1000)+lines(proper)), "slow-body")

	l.header = 20 * time.Millisecond
	if _, err := io.ReadAll(start(t, l).send(t, "POST /v1/check HTTP/1.1\r\n")); err != nil {
		t.Errorf("the connection outlived its unfinished header: %v", err)
	}
}

func TestUnreadReplyIsDropped(t *testing.T) {
	l := defaultLimits()
	l.transfer, l.wait, l.work = 400*time.Millisecond, time.Millisecond, time.Second
	s, body := start(t, l), strings.Repeat(lines(strings.Repeat("1", 81)), 8000) // the reply outgrows a socket's buffers
	s.send(t, head("/v1/check", len(body))+body)
	s.awaitBody(t)
	eventually(t, "the reply is dropped", func() bool { return s.memory.free.Load() == l.held })
}

func searching() bool {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1) // a strings.Builder takes everything
	return strings.Contains(stacks.String(), "internal/engine/solver.")
}

func TestWorkStopsWhenTheClientLeaves(t *testing.T) {
	l := defaultLimits()
	l.work = time.Hour
	s, body := start(t, l), slowToSolve()
	conn := s.send(t, head("/v1/solve", len(body))+body)
	eventually(t, "the search starts", func() bool { return len(s.turns) == 1 && searching() })
	conn.Close()
	eventually(t, "the search stops", func() bool { return len(s.turns) == 0 && !searching() })
}

func TestShutdownFinishesRequestsUnderWay(t *testing.T) {
	s := start(t, defaultLimits())
	conn := s.send(t, head("/v1/check", len(conflicting))+conflicting[:40])
	s.awaitBody(t)
	s.stop()
	eventually(t, "new connections are refused", func() bool {
		late, err := net.Dial("tcp", s.addr)
		if err == nil {
			late.Close()
		}
		return err != nil
	})
	write(t, conn, conflicting[40:])
	expectReply(t, conn, "conflict")
	if err := s.wait(); err != nil {
		t.Error(err)
	}
}

func TestShutdownDoesNotWaitForever(t *testing.T) {
	l := defaultLimits()
	l.shutdown = time.Millisecond
	s := start(t, l)
	s.send(t, head("/v1/check", 1000)+proper)
	s.awaitBody(t)
	s.stop()
	if err := s.wait(); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Errorf("got %v, want word of the request that was cut off", err)
	}
}
