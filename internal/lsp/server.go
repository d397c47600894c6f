// Package lsp is a language server: it publishes what `check` finds in an editor's buffers, offers the
// fixes as code actions, and answers a hover as `why` would.
//
// One goroutine reads messages, and one does all else. It checks a root only when no message waits,
// so a burst of edits costs one check, and it publishes only what fits the latest text.
package lsp

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"firstapply/internal/check"
	"firstapply/internal/config"
)

// ErrNoShutdown means that the client left without asking for a shutdown first.
var ErrNoShutdown = errors.New("the editor left without a shutdown")

// Options says how to check, and how eagerly.
type Options struct {
	Disk    config.FileSystem
	Check   check.Options
	Version string
	// Patience is how long typing must pause before a root that no longer loads is reported.
	Patience time.Duration
	// Watch is how often the files that the roots read are compared with the disk.
	Watch time.Duration
}

type phase int

const (
	starting phase = iota
	running
	shutDown
)

// arrival is a message, or the reason why there is none.
type arrival struct {
	message
	err error
}

type server struct {
	*workspace
	options Options
	client  clientCapabilities
	phase   phase

	arrivals <-chan arrival
	queue    []arrival
	out      io.Writer
	// broken is the first error in writing.
	broken error

	// published holds the latest notification for each URI that has diagnostics or is open.
	published map[string]string
	// outdated means that the editor's diagnostics may differ from ours.
	outdated bool
	// pause fires when typing has paused.
	pause *time.Timer
}

// Serve speaks the protocol until the client leaves.
func Serve(in io.Reader, out io.Writer, options Options) error {
	done := make(chan struct{})
	defer close(done)
	s := &server{
		workspace: newWorkspace(options.Disk, options.Check), options: options,
		arrivals: listen(in, done), out: out, pause: time.NewTimer(options.Patience),
	}
	return s.run()
}

func listen(in io.Reader, done <-chan struct{}) <-chan arrival {
	// The buffer keeps an editor from blocking on its writes while a root is checked.
	arrivals := make(chan arrival, 256)
	go func() {
		for reader, more := bufio.NewReader(in), true; more; {
			m, err := readMessage(reader)
			_, refused := errors.AsType[*refusal](err)
			select {
			case arrivals <- arrival{m, err}:
				more = err == nil || refused
			case <-done:
				return
			}
		}
	}()
	return arrivals
}

func (s *server) run() error {
	watch := time.NewTicker(s.options.Watch)
	defer watch.Stop()
	for s.broken == nil {
		for range len(s.arrivals) {
			s.queue = append(s.queue, <-s.arrivals)
		}
		switch {
		case len(s.queue) > 0:
			next := s.queue[0]
			s.queue[0], s.queue = arrival{}, s.queue[1:]
			if leave, err := s.receive(next); leave {
				return err
			}
		case s.phase == running && s.outdated:
			s.outdated = false
			s.guard(s.publish)
		case s.phase == running && s.hasWork():
			s.guard(func() { s.outdated = s.work() })
		default:
			s.wait(watch.C)
		}
	}
	return fmt.Errorf("cannot write to the editor: %w", s.broken)
}

func (s *server) wait(watch <-chan time.Time) {
	select {
	case next := <-s.arrivals:
		s.queue = append(s.queue, next)
	case <-watch:
		s.guard(s.compareWithDisk)
		if time.Now().After(s.nextSearch) {
			s.guard(s.lookForNewRoots)
		}
	case <-s.pause.C:
		s.typing, s.outdated = false, true
	}
}

// receive deals with one arrival, and reports whether the session is over.
func (s *server) receive(a arrival) (leave bool, err error) {
	refused, isRefusal := errors.AsType[*refusal](a.err)
	switch {
	case isRefusal:
		s.send(message{ID: null, Error: refused})
	case a.err != nil && !errors.Is(a.err, io.EOF):
		return true, fmt.Errorf("cannot read from the editor: %w", a.err)
	case a.err != nil || a.Method == "exit":
		if s.phase != shutDown {
			return true, ErrNoShutdown
		}
		return true, nil
	case a.Method == "": // A response, though we ask nothing.
	case a.ID != nil:
		s.reply(a.message)
	case s.phase == running:
		if err := check.Guard(func() error { return s.notice(a.Method, a.Params) }); err != nil {
			s.complain(err)
		}
	}
	return false, nil
}

func (s *server) reply(request message) {
	response := message{ID: request.ID}
	err := check.Guard(func() (err error) {
		response.Result, err = s.answer(request)
		return err
	})
	if refused, ok := errors.AsType[*refusal](err); ok {
		response.Error = refused
	} else if err != nil {
		response.Error = &refusal{internalError, err.Error()}
	}
	s.send(response)
}

// isCancelled looks ahead for a request's cancellation. One that comes later is too late.
func (s *server) isCancelled(request message) bool {
	return slices.ContainsFunc(s.queue, func(a arrival) bool {
		var params struct{ ID json.RawMessage }
		return a.Method == "$/cancelRequest" && json.Unmarshal(a.Params, &params) == nil && slices.Equal(params.ID, request.ID)
	})
}

// guard keeps the server up through a panic, and tells the user.
func (s *server) guard(work func()) {
	if err := check.Guard(func() error { work(); return nil }); err != nil {
		s.complain(err)
	}
}

func (s *server) complain(err error) {
	s.send(message{Method: "window/showMessage", Params: marshal(showMessageParams{severityError, source + ": " + err.Error()})})
}

func (s *server) send(m message) {
	if s.broken == nil {
		s.broken = writeMessage(s.out, m)
	}
}
