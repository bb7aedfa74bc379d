package row

import (
	"slices"

	"example.com/sudoku/internal/read/cells"
)

// Grouped makes a list of the children that share a name. If two names take turns,
// each turn is one object of the list.
func Grouped(children []Value) (members []Value) {
	counts := make(map[string]int, min(len(children), cells.MaxRow))
	for i := range children {
		counts[children[i].Name]++
	}
	if len(counts) == len(children) {
		return children
	}
	first := slices.IndexFunc(children, func(v Value) bool { return counts[v.Name] > 1 })
	lead := children[first].Name
	second := first + 1 + slices.IndexFunc(children[first+1:], func(v Value) bool { return v.Name == lead })
	if slices.ContainsFunc(children[first+1:second], func(v Value) bool { return counts[v.Name] > 1 && len(v.Text)+len(v.Items) > 0 }) {
		return append(children[:first:first], turnsOf(children[first:]))
	}
	places := map[string]int{}
	for _, v := range children {
		if counts[v.Name] == 1 {
			members = append(members, v)
			continue
		}
		if _, ok := places[v.Name]; !ok {
			places[v.Name], members = len(members), append(members, Value{Kind: List, Name: v.Name, At: v.At})
		}
		members[places[v.Name]].Items = append(members[places[v.Name]].Items, v)
	}
	return members
}

func turnsOf(children []Value) Value {
	list := Value{Kind: List, Name: children[0].Name, At: children[0].At}
	for _, v := range children {
		if v.Name == list.Name {
			list.Items = append(list.Items, Value{Kind: Object, At: v.At})
		}
		turn := &list.Items[len(list.Items)-1]
		turn.Items = append(turn.Items, v)
	}
	for i := range list.Items {
		list.Items[i].Items = Grouped(list.Items[i].Items)
	}
	return list
}
