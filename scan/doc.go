// Package scan reads Sudoku boards from text in whatever shape people keep
// them: one board a line, stacks of rows, tables, JSON, YAML, TOML, XML,
// ipuz and source code, from 4x4 to 25x25. The text is UTF-8, or UTF-16 with a
// byte order mark.
//
// The syntax is found from the content. Lines, grids, tables and JSON Lines may
// mix within a stream. A damaged record is returned as one [Record] with its Err
// set, and the records around it read as if it were whole. So are lines that hold
// most of a board in a shape that is not read. A syntax error in a JSON, YAML,
// TOML or XML document ends the stream with [ErrSyntax].
//
// Memory stays flat however long the stream is, except that YAML and TOML are
// held whole.
package scan
