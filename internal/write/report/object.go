package report

import "strconv"

// An object is JSON text whose last brace is still open.
type object struct{ json []byte }

func (o *object) key(name string) []byte {
	if o.json[len(o.json)-1] != '{' {
		o.json = append(o.json, ',')
	}
	return append(append(append(o.json, '"'), name...), `":`...)
}

func (o *object) close() []byte {
	o.json = append(o.json, '}')
	return o.json
}

func (o *object) text(name, value string)       { o.json = appendJSONString(o.key(name), value) }
func (o *object) number(name string, value int) { o.json = appendInt(o.key(name), value) }

func (o *object) boolean(name string, value bool) { o.json = strconv.AppendBool(o.key(name), value) }

func (o *object) optional(name, value string) {
	if value != "" {
		o.text(name, value)
	}
}

func (o *object) unlessZero(name string, value int) {
	if value != 0 {
		o.number(name, value)
	}
}

func (o *object) nested(name string, addMembers func()) {
	o.json = append(o.key(name), '{')
	addMembers()
	o.close()
}

// list adds an array, unless it would be empty.
func (o *object) list(name string, n int, addElement func(i int)) {
	if n == 0 {
		return
	}
	o.json = append(o.key(name), '[')
	for i := range n {
		if i > 0 {
			o.json = append(o.json, ',')
		}
		addElement(i)
	}
	o.json = append(o.json, ']')
}
