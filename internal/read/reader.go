// Package read reads records from text. It chooses the syntax of an input once, and
// gives what that yields to the planner.
package read

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/leftover"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// Options override what detection cannot know. The zero value is ready to use.
type Options struct {
	plan.Options
	Format  string // the only one to read
	Shape   sudoku.Shape
	Symbols string

	// These hold only for the boards of their own size, and take the place of Shape and Symbols.
	SizeShapes  []sudoku.Shape
	SizeSymbols string

	// Responses says that rows hold a model's free text, and may have no cells.
	Responses bool
}

// NewPlanner checks the options, and returns a planner for the rows of one input.
func (o Options) NewPlanner() (*plan.Planner, *text.Error) {
	if o.Format != "" && !slices.Contains(Formats(), o.Format) {
		return nil, text.Errorf(text.ErrOption, text.Position{},
			"unknown format %s; want %s", text.Quote(o.Format), strings.Join(Formats(), ", "))
	}
	settings, err := cells.NewSettings(o.Shape, o.Symbols)
	if err == nil {
		err = settings.SetBySize(o.SizeShapes, o.SizeSymbols)
	}
	if err != nil {
		return nil, err
	}
	return plan.New(find.New(settings), o.Options), nil
}

// A Reader yields the events of one text.
type Reader struct {
	*plan.Planner
	opts   Options
	name   string
	stream format.Stream
	syntax syntax
	err    error

	isDocument bool
	ended      bool

	step, earlier Step
	pair          Step // both, where their rows were joined
	canReread     bool // the step that is being taken could start a text
}

// A Step is what the formats last read.
type Step struct {
	Text    []byte
	Start   text.Position
	Skipped int // lines
	Repeat  format.Repeat
	Measure format.Measure // may be nil
	Pattern any            // see plan.Planner.IsSteady

	before plan.Count
}

// New returns a Reader of a source. Its name may be empty.
func New(source io.Reader, name string, opts Options) *Reader {
	planner, err := opts.NewPlanner()
	if err != nil {
		return &Reader{Planner: plan.New(nil, opts.Options), stream: format.Stream{In: text.NewInput(source)}, err: err}
	}
	r := &Reader{Planner: planner, opts: opts, name: name}
	r.stream = r.newStream(text.NewInput(source), planner.Settings)
	return r
}

func (r *Reader) newStream(in *text.Input, settings *cells.Settings) format.Stream {
	s := format.Stream{In: in, Cells: settings, Only: r.opts.Format, FreeText: r.opts.Responses}
	for _, field := range []string{r.opts.PuzzleField, r.opts.AnswerField} {
		if field != "" && field != plan.NoAnswers {
			s.Fields = append(s.Fields, field)
		}
	}
	return s
}

// Input returns the text that is being read.
func (r *Reader) Input() *text.Input { return r.stream.In }

// Read returns the next event. The error is io.EOF at the end of a text that held
// a record, a *text.Error when it cannot be read on, or else the source's own. All
// events before the trouble come first, and later calls repeat it.
func (r *Reader) Read() (plan.Event, error) {
	for {
		if event, ok := r.Next(); ok {
			return event, nil
		}
		if err := r.Advance(); err != nil {
			return plan.Event{}, err
		}
	}
}

// Advance takes one step, once Next has given the events of the last. It returns
// Read's error when there are no more.
func (r *Reader) Advance() error {
	s := &r.stream
	r.earlier, r.step = r.step, Step{Start: s.In.At(), before: r.Count()}
	switch {
	case r.err != nil:
	case r.Err() != nil:
		r.err = r.Err()
	case r.syntax == nil:
		r.start()
	case s.Err == nil:
		r.takeStep()
	case !r.ended:
		r.Unended = s.In.Unended()
		r.Finish()
		r.ended = true
	default:
		r.err = r.lastWord()
	}
	r.Add(s.Items...)
	s.Items = s.Items[:0]
	return r.err
}

func (r *Reader) start() {
	s := &r.stream
	r.canReread = true
	if err := s.In.Start(); err == text.ErrWide {
		r.syntax, s.Err = looseText(false), err
		return
	} else if err != nil {
		r.err = err
		return
	}
	chosen, isDocument := chooseSyntax(s, r.name)
	chosen(s)
	r.syntax, r.isDocument, r.Wide = chosen, isDocument, s.In.IsDecoded()
}

func (r *Reader) takeStep() {
	s := &r.stream
	s.In.Mark()
	r.canReread = s.In.Offset() == 0 || !r.isDocument && (s.Resume == nil || s.Formats == nil)
	wasClear := len(s.Held()) == 0
	if s.Step(); s.Err != nil {
		s.SkipHeld(len(s.Held()), row.Stray)
	} else if wasClear && s.In.Marked() != nil {
		r.step.Text, r.step.Repeat, r.step.Measure = s.In.Marked(), s.Repeat, s.Measure
	}
}

// SteadyStep returns the last step, or pair of steps, if any number like it would each give
// the same records, once Next has given its events.
func (r *Reader) SteadyStep() (_ *Step, ok bool) {
	step := &r.step
	if step.Repeat == format.Once || r.HasJoined() && r.earlier.Repeat == format.Once {
		return nil, false
	}
	if r.HasJoined() {
		both := append(append(r.pair.Text[:0], r.earlier.Text...), step.Text...)
		r.pair, step = r.earlier, &r.pair
		step.Text, step.Repeat = both, max(step.Repeat, r.step.Repeat)
	}
	step.Pattern, ok = r.IsSteady(step.before)
	step.Skipped = r.Count().Skips - step.before.Skips
	return step, ok
}

// lastWord returns what ends the text.
func (r *Reader) lastWord() error {
	s := &r.stream
	fault, isFault := errors.AsType[*text.Error](s.Err)
	switch {
	case s.Err == io.EOF: //nolint:errorlint // an error that wraps io.EOF is a cut-off input
		return End(r.Planner)
	case isFault && r.HasSure() && errors.Is(fault, text.ErrNoBoard):
		return text.Errorf(text.ErrUnsupported, fault.Position, "%s", fault.Message)
	case isFault && !r.HasSure() && !r.hasCellsLeft():
		// Whatever is wrong with it, it is no file of boards.
		return &text.Error{Position: fault.Position, Message: fault.Message, Err: errors.Join(fault.Err, text.ErrNoBoard)}
	}
	return s.Err
}

// hasCellsLeft reports whether there is most of a board in what could not be read.
func (r *Reader) hasCellsLeft() bool {
	var net leftover.Net
	in := r.stream.In
	if errors.Is(r.stream.Err, text.ErrNoBoard) {
		return false
	}
	for read := 0; read < format.MaxDocument && len(in.Fill(text.HeadSize)) > 0; {
		window := in.Window()
		if net.Text(window) {
			return true
		}
		in.Skip(len(window))
		read += len(window)
	}
	return !in.Complete()
}

// End returns the last word of a planner whose input was whole, once it has finished.
func End(p *plan.Planner) error {
	if err := cmp.Or(p.Err(), p.MissingField()); err != nil {
		return err
	}
	if p.Records() == 0 {
		return text.Errorf(text.ErrNoBoard, text.Position{}, "no board found")
	}
	return io.EOF
}
