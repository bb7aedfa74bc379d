package pipeline

import (
	"encoding/csv"
	"regexp"
	"strings"
	"testing"
)

func TestChatsAndSamplesStoredAsText(t *testing.T) {
	for _, test := range []struct{ head, row, want string }{
		{"puzzle,responses", `$PUZZLE [$TEXT1,$TEXT2]`, "CWWNNC"},
		{"puzzle,response", `$PUZZLE [$KEY,$KEY]`, "CCC"}, // the model's own list
		{"id,messages", `$N [{'role':'user','content':$PROMPT},{'role':'assistant','content':$TEXT1,'name':None},{'role':'tool','content':$NOTES}]`, "CWN"},
	} {
		var table strings.Builder
		writer := csv.NewWriter(&table)
		records := [][]string{strings.Split(test.head, ",")}
		for _, row := range script("CWN").rows(test.row, 3) {
			first, second, _ := strings.Cut(row, " ")
			records = append(records, []string{strings.Trim(first, `"`), second})
		}
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		if got, _, _ := graded(t, textOf(table.String()), Options{}); got != test.want {
			t.Errorf("%s: got %s, want %s", test.row, got, test.want)
		}
	}
}

var offeredField = regexp.MustCompile(`--answer-field '?([\w.\[\]]+)`)

func TestRivalFieldsAreOfferedAsFlags(t *testing.T) {
	for _, test := range []struct {
		row    string
		script script
		want   map[string]string // the outcomes with each flag
	}{
		{`{"puzzle":$PUZZLE,"response_a":$TEXT1,"response_b":$TEXT2}`, "CW", map[string]string{"response_a": "CW", "response_b": "WC"}},
		{`{"puzzle":$PUZZLE,"chosen":$TEXT1,"rejected":$TEXT2}`, "CW", map[string]string{"chosen": "CW", "rejected": "WC"}},
		{`{"puzzle":$PUZZLE,"answer":$TEXT1,"sol":$KEY}`, "wc", map[string]string{"answer": "WC", "sol": "CC"}},
		{`{"puzzle":$PUZZLE,"gpt4":$TEXT1,"llama":$TEXT2}`, "cw", map[string]string{"gpt4": "CW", "llama": "WC"}},
		{`{"puzzle":$PUZZLE,"sol":$KEY,"gpt4":$TEXT1}`, "NN", map[string]string{"sol": "CC", "gpt4": "NN"}},
		{`{"puzzle":$PUZZLE,"solution":$KEY,"gpt4":$TEXT1}`, "NN", map[string]string{"solution": "CC", "gpt4": "NN"}},
		{`{"puzzle":$PUZZLE,"answer":$KEY,"run":{"attempt":$TEXT1}}`, "NN", map[string]string{"answer": "CC", "run.attempt": "NN"}},
		{`{"puzzle":$PUZZLE,"output":$KEY,"text":$TEXT1}`, "wc", map[string]string{"output": "CC", "text": "WC"}},
		{`{"puzzle":$PUZZLE,"output":$NOTES,"response":$TEXT1}`, "wN", map[string]string{"output": "CC", "response": "WN"}},
	} {
		rows := test.script.rows(test.row, len(test.script))
		got, told, _ := graded(t, linesOf(rows), Options{})
		offers := offeredField.FindAllStringSubmatch(told.String(), -1)
		if got != "" || len(offers) != len(test.want) {
			t.Errorf("%s: graded %q and told\n%s", test.row, got, told)
		}
		for _, offer := range offers {
			if got, _, _ := graded(t, linesOf(rows), Options{}.withAnswerField(offer[1])); got != test.want[offer[1]] {
				t.Errorf("%s with %s: got %s", test.row, offer[0], got)
			}
		}
	}
}

func (o Options) withAnswerField(path string) Options {
	o.AnswerField = path
	return o
}

func TestKeyIsNotGradedInSilence(t *testing.T) {
	s := script("W")
	rows := append(s.rows(`{"puzzle":$PUZZLE,"answer":$KEY}`, 70), s.fill(`{"puzzle":$PUZZLE,"answer":$KEY,"completion":$TEXT1}`, 70))
	if _, told, _ := graded(t, linesOf(rows), Options{}); !strings.Contains(told.String(), "--answer-field completion or --answer-field answer") {
		t.Errorf("a late response showed that keys were graded, yet:\n%s", told)
	}
}

func TestResponseOfPlainRows(t *testing.T) {
	for _, test := range []struct {
		rows       []string // in turns
		path, want string
	}{
		{[]string{`{"puzzle":$PUZZLE,"answer":$TEXT1,"source":"a b c"}`}, "", "CWN"},
		{[]string{`{"puzzle":$PUZZLE,"answer":$NOTES,"response":$TEXT1}`}, "", "CWN"},
		{[]string{`{"puzzle":$PUZZLE,"response":$TEXT1,"reference_response":$NOTES,"judge_response":"It is wrong."}`}, "", "CWN"},
		{[]string{`{"puzzle":$PUZZLE,"response":$TEXT1}`, `{"puzzle":$PUZZLE,"completion":$TEXT1}`}, "", "CWN"},
		{[]string{`{"task":$PROMPT,"gold":$KEY,"output":$TEXT1}`}, "", "CWN"},
		{[]string{`{"puzzle":$PUZZLE,"shots":[{"puzzle":$EXAMPLE,"answer":$WORKED}],"response":$TEXT1}`}, "", "CWN"},
		{[]string{`{"puzzle":$PUZZLE,"samples":[{"prompt":$PROMPT,"response":$TEXT1},{"prompt":$PROMPT,"error":"timeout"}]}`}, "", "CNWNNN"},
		{[]string{`{"puzzle":$PUZZLE,"resps":[[$TEXT1,$TEXT2]]}`}, "resps[0][-1]", "WNC"},
		{[]string{`{"puzzle":$PUZZLE,"a":[{"b":$TEXT1},{"b":$TEXT2}]}`}, "a[].b", "CWWNNC"},
		{[]string{`{"results":[{"puzzle":$PUZZLE,"a":[$TEXT1,$TEXT2]},{"puzzle":$EXAMPLE,"a":[$WORKED]}]}`}, "results[].a[0]", "CCWCNC"},
	} {
		var rows []string
		for n := range 3 {
			rows = append(rows, script("CWN").fill(test.rows[n%len(test.rows)], n))
		}
		if got, told, summary := graded(t, linesOf(rows), Options{}.withAnswerField(test.path)); got != test.want || summary.Problems > 0 {
			t.Errorf("%s: got %s, want %s\n%s", test.rows, got, test.want, told)
		}
	}
}
