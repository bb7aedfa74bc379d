package main

import "strconv"

// A format is a way to write records.
type format struct {
	name       string
	head, tail string
	answered   bool                                       // each record has an answer
	titled     bool                                       // and a line of title
	write      func(dst []byte, id int, r *record) []byte // ids count from 1
}

var (
	lines = format{name: "lines", write: func(dst []byte, _ int, r *record) []byte {
		return append(r.appendGivens(dst), '\n')
	}}
	crlfLines = format{name: "CRLF lines", write: func(dst []byte, _ int, r *record) []byte {
		return append(r.appendGivens(dst), "\r\n"...)
	}}
	ratedLines = format{name: "rated lines", head: "# id puzzle rating\n", write: func(dst []byte, id int, r *record) []byte {
		dst = append(appendInt(dst, id), ' ')
		dst = append(r.appendGivens(dst), ' ')
		return append(appendRating(dst, id), '\n')
	}}
	csvRows = format{name: "CSV rows", answered: true, head: "id,puzzle,solution,clues,difficulty\n", write: func(dst []byte, id int, r *record) []byte {
		dst = append(appendInt(dst, id), ',')
		dst = append(r.appendGivens(dst), ',')
		dst = append(append(dst, r.solution[:]...), ',')
		dst = append(appendInt(dst, r.clues()), ',')
		return append(appendRating(dst, id), '\n')
	}}
	jsonLines = format{name: "JSON Lines", write: func(dst []byte, id int, r *record) []byte {
		dst = appendInt(append(dst, `{"id":`...), id)
		dst = r.appendGivens(append(dst, `,"puzzle":"`...))
		return append(dst, "\"}\n"...)
	}}
	jsonArray = format{name: "strings in a one-line JSON array", head: "[", tail: "]\n", write: func(dst []byte, id int, r *record) []byte {
		if id > 1 {
			dst = append(dst, ',')
		}
		return append(r.appendGivens(append(dst, '"')), '"')
	}}
)

func appendInt(dst []byte, n int) []byte { return strconv.AppendInt(dst, int64(n), 10) }

// appendRating appends one of 0.0 to 11.9, by a hash, so that the width of a row is hard to predict.
func appendRating(dst []byte, id int) []byte {
	tenths := int(uint32(id) * 2654435761 >> 8 % 120)
	return appendInt(append(appendInt(dst, tenths/10), '.'), tenths%10)
}
