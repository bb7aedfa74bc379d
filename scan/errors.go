package scan

import "example.com/sudoku/internal/read/text"

// The kinds of [Error]. ErrMalformed concerns one record; the others end the
// stream. ErrSyntax is for a JSON, YAML, TOML or XML document that does not
// parse; such a line of JSON Lines is only malformed.
var (
	ErrMalformed   = text.ErrMalformed
	ErrNoBoard     = text.ErrNoBoard
	ErrUnsupported = text.ErrUnsupported
	ErrCutOff      = text.ErrCutOff
	ErrSyntax      = text.ErrSyntax
	ErrLimit       = text.ErrLimit
	ErrOption      = text.ErrOption
)

// An Error names a place in the text and what is wrong there.
type Error struct {
	Position Position // zero when the whole input is concerned
	Message  string   // the cause, with any text from the input quoted
	Err      error    // one of the Err variables
}

func (e *Error) Error() string {
	if e == nil {
		return "<nil>"
	}
	return (&text.Error{Position: text.Position(e.Position), Message: e.Message}).Error()
}

// Unwrap returns the kind of error, or nil for a nil Error, so that [errors.Is]
// may be asked about the Err of any [Record].
func (e *Error) Unwrap() error {
	if e == nil {
		return nil
	}
	return e.Err
}

func errorOf(e *text.Error) *Error {
	if e == nil {
		return nil
	}
	return &Error{Position(e.Position), e.Message, e.Err}
}
