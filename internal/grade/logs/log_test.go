package logs

import (
	"strings"
	"testing"

	"example.com/sudoku/internal/read"
)

// A case is a log and its samples, in capitals, or a part of the error that it gives.
type logCase struct{ name, file, want string }

func check(t *testing.T, mode Mode, opts read.Options, cases []logCase) {
	t.Helper()
	for _, c := range cases {
		got := readLog(c.file+"\n", mode, opts)
		wantsError := c.want != strings.ToUpper(c.want)
		if (got.err != nil) != wantsError || got.String() != c.want && (!wantsError || !strings.Contains(got.String(), c.want)) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTheStrictRule(t *testing.T) {
	check(t, Whole, read.Options{}, []logCase{
		{"named", `{"puzzle":$PUZZLE,"answer":$KEY,"output":$KEY,"response":$B}`, "B"},
		{"the one with boards", `{"question":$PUZZLE,"answer":$KEY,"gpt4":$COPY,"source":"web","at":1712345678901234}`, "COPY"},
		{"an answer alone", `{"puzzle":$PUZZLE,"solution":$KEY,"answer":$COPY}`, "COPY"},
		{"a second board", `{"puzzle":$PUZZLE,"final_board":$COPY}`, "COPY"},
		{"prose beside an unnamed key", `[1,$PUZZLE,$KEY,$A]` + "\n" + `[2,$PUZZLE,$KEY,$B]`, "A; B"},
		{"a copy", `{"puzzle":$PUZZLE,"prediction":$COPY,"output":$A}`, "A"},
		{"the best of some", `{"puzzle":$PUZZLE,"best_response":$A,"tries":[{"response":$B},{"response":$A},{"error":"late"}]}`, "B A -"},
		{"structured", `{"puzzle":$PUZZLE,"response":{"why":"By singles.","grid":$COPY}}`, "COPY"},
		{"a key beside words", `{"question":$PUZZLE,"answer":$KEY,"gpt4":$B}`, "--answer-field answer or --answer-field gpt4"},
		{"a key beside an echo", `{"puzzle":$PUZZLE,"answer":$KEY,"gpt4":$PROMPT}`, "--answer-field answer or --answer-field gpt4"},
		{"a key beside nothing", `{"puzzle":$PUZZLE,"answer":$KEY,"gpt4":null}`, "--answer-field answer or --answer-field gpt4"},
		{"a key beside a status", `{"puzzle":$PUZZLE,"answer":$KEY,"output":"ERROR"}`, "--answer-field output or --answer-field answer"},
		{"two models", `{"puzzle":$PUZZLE,"solution":$KEY,"gpt4":$KEY,"llama":$COPY}`, "--answer-field gpt4 or --answer-field llama"},
		{"one added to a harness's", `{"input":$PROMPT,"output":$B,"score":0,"step":1,"response":$A}`, "--answer-field output or --answer-field response"},
		{"the best of an unnamed list", `{"puzzle":$PUZZLE,"tries":[$B,$A],"best_response":$A}`, "B A"},
		{"a list that may be drafts", `{"puzzle":$PUZZLE,"tries":[$B,$A],"response":$A}`, "--answer-field response or --answer-field 'tries[]'"},
		{"a key named like a response", `{"puzzle":$PUZZLE,"completion":$KEY,"gpt4":$A}`, "--answer-field completion or --answer-field gpt4"},
		{"a key beside thinking", `{"puzzle":$PUZZLE,"answer":$KEY,"gpt_thinking":$A}`, "--answer-field answer or --answer-field gpt_thinking"},
		{"two that agree at first", `{"puzzle":$PUZZLE,"a_response":$A,"b_response":$A}` + "\n" + `{"puzzle":$PUZZLE,"a_response":$A,"b_response":$KEY}`,
			"--answer-field a_response or --answer-field b_response"},
		{"another name later", `{"puzzle":$PUZZLE,"response":$A}` + "\n" + `{"puzzle":$PUZZLE,"gpt4":$A}`, "--answer-field response or --answer-field gpt4"},
		{"none", `{"puzzle":$PUZZLE,"solution":$KEY,"gpt4":$B}`, "no record has a response; name its field with --answer-field solution or --answer-field gpt4"},
		{"no puzzle", `{"id":1,"response":$A}`, "--puzzle-field"},
		{"a copy that stops being one", strings.Repeat(`{"puzzle":$PUZZLE,"prediction":$COPY,"output":$A}`+"\n", 70) +
			`{"puzzle":$PUZZLE,"prediction":$KEY,"output":$A}`, "--answer-field prediction or --answer-field output"},
		{"a key that makes a mistake", strings.Repeat(`{"puzzle":$PUZZLE,"answer":$KEY,"sol":$KEY}`+"\n", 70) +
			`{"puzzle":$PUZZLE,"answer":$COPY,"sol":$KEY}`, "--answer-field answer or --answer-field sol"},
	})
}

func TestRecordsAreFoundInAnyShape(t *testing.T) {
	many := strings.Repeat(`{"text":$B,"token_ids":[`+strings.Repeat("1,", 99)+`1]},`, 700)
	check(t, Whole, read.Options{}, []logCase{
		{"columns", `{"puzzle":{"0":$PUZZLE,"1":$PUZZLE},"response":{"0":$A,"1":$B}}`, "A; B"},
		{"lists", `{"prompt":[$PROMPT,$PROMPT],"completion":[$A,$B],"model":"m"}`, "A; B"},
		{"lists of unlike lengths", `{"prompt":[$PROMPT,$PROMPT,$PROMPT],"completion":[$A,$B]}`, "differ in length"},
		{"split", `{"columns":["puzzle","solution","pred"],"index":[0,1],"data":[[$PUZZLE,$KEY,$KEY],[$PUZZLE,$KEY,$COPY]]}`, "KEY; COPY"},
		{"a header row", `[["puzzle","solution","pred"],[$PUZZLE,$KEY,$KEY]]`, "KEY"},
		{"keyed", `{"easy":{"puzzle":$PUZZLE,"response":$A},"hard":{"puzzle":$PUZZLE,"response":$B}}`, "A; B"},
		{"an example in the settings", `{"config":{"example":{"prompt":$OTHER}},"results":[{"prompt":$PROMPT,"gpt4":$A}]}`, "A"},
		{"a template", `{"prompt":$OTHER,"results":[{"puzzle":$PUZZLE,"response":$A}]}`, "A"},
		{"a list of examples", `{"examples":[{"prompt":$OTHER,"answer":$KEY}],"results":[{"puzzle":$PUZZLE,"response":$A}]}`, "A"},
		{"examples in a record", `{"puzzle":$PUZZLE,"shots":[{"input":$OTHER,"output":$KEY}],"gpt4":$A}`, "A"},
		{"two lists", `{"shots":[{"prompt":$OTHER,"response":$KEY}],"results":[{"puzzle":$PUZZLE,"response":$A}]}`, "'results[].response', or all with"},
		{"failures apart", `{"results":[{"puzzle":$PUZZLE,"response":$A}],"failed":[{"puzzle":$PUZZLE,"error":"late"}]}`, "A; "},
		{"arrays as samples", `{"puzzle":$PUZZLE,"predictions":[[` + strings.Join(strings.Split(solution, ""), ".0,") + `],[` +
			strings.Join(strings.Split(wrong, ""), ",") + `]]}`, "KEY COPY"},
		{"a reply as text", "puzzle,response\n@PUZZLE,\"{'choices': [{'message': {'role': 'assistant', 'content': '@B'}}]}\"", "B"},
		{"a call of a tool", `{"puzzle":$PUZZLE,"choices":[{"message":{"content":null,"tool_calls":[{"function":{"arguments":$COPY}}]}}]}`, "COPY"},
		{"many samples", `{"puzzle":$PUZZLE,"outputs":[` + many + `{"text":$A}]}`, strings.Repeat("B ", 700) + "A"},
		{"bare small samples", `{"puzzle":$PUZZLE,"responses":["1234341221434321","1234341221434312"]}`, "? ?"},
	})
}

func TestADocumentLongerThanARecord(t *testing.T) {
	record := `{"prompt":$PROMPT,"notes":"` + strings.Repeat("n", 20_000) + `","outputs":[{"text":$A},{"text":$B}]}`
	got := readLog(`{"model":"m","results":[`+strings.Repeat(record+",\n", 999)+record+`],"score":1}`, Whole, read.Options{})
	if want := strings.Repeat("A B; ", 999) + "A B"; got.String() != want {
		t.Errorf("got %.200q", got)
	}
}

func TestPrintedLogs(t *testing.T) {
	check(t, Whole, read.Options{}, []logCase{
		{"a line each", "quiz: @PUZZLE\nkey: @KEY\npred: @COPY\n\nquiz: @PUZZLE\nkey: @KEY\npred: @KEY", "COPY; KEY"},
		{"labels above", "Input:\n@PUZZLE\nModel output:\n@COPY\n---\nInput:\n@PUZZLE\nModel output:\n@KEY", "COPY; KEY"},
		{"one line", "puzzle=@PUZZLE solution=@KEY pred=@COPY\npuzzle=@PUZZLE solution=@KEY pred=@KEY", "COPY; KEY"},
		{"two on a line", "puzzle=@PUZZLE pred=@COPY\npuzzle=@PUZZLE pred=@KEY", "COPY; KEY"},
		{"no board", "quiz: @PUZZLE\npred: @B\nquiz: @PUZZLE\npred: @COPY\nquiz: @PUZZLE\npred: @B\nquiz: @PUZZLE", "; COPY; B; "},
		{"samples", "quiz: @PUZZLE\npred 1: @KEY\npred 2: @COPY\nquiz: @PUZZLE\npred 1: @KEY", "KEY COPY; KEY"},
		{"a draft", "quiz: @PUZZLE\npred: @KEY\nNo, wait.\n@COPY\nquiz: @PUZZLE", "has none of the labels"},
		{"a lost puzzle", "quiz: @PUZZLE\nkey: @KEY\npred: @KEY\nkey: @KEY\npred: @COPY", `a second "key" comes before`},
		{"no labels", "@PUZZLE\n@KEY", "in no field and has no label"},
	})
}

func TestResponsesAlone(t *testing.T) {
	cases := []logCase{
		{"bare", "@KEY\n@COPY", "KEY; COPY"},
		{"a list", `[$A,$B]`, "A; B"},
		{"by id", `{"2":$A,"1":$B}`, "A; B"},
		{"a document", `{"model":"m","results":[{"output":$A},{"output":$B}]}`, "A; B"},
		{"samples", `{"id":1,"samples":[{"index":0,"text":$A},{"index":1,"text":$B}]}`, "A B"},
		{"solutions", "id,solution\n1,@KEY\n2,@COPY", "KEY; COPY"},
		{"a key and words", `{"id":1,"solution":$KEY,"gpt4":$B}`, "--answer-field gpt4 or --answer-field solution"},
	}
	check(t, Responses, read.Options{}, append(cases, logCase{"one result", `{"predictions":[$A,$B]}`, "A B"}))
	check(t, AllResponses, read.Options{}, append(cases, logCase{"all results", `{"predictions":[$A,$B]}`, "A; B"}))
}

func TestFlagsWin(t *testing.T) {
	const record = `{"results":[{"question":$PROMPT,"expected_answer":$KEY,"completions":[{"model_answer":$COPY,"full_model_response":$A}]}]}`
	for flag, want := range map[string]string{
		"expected_answer": "KEY", "2": "KEY", "model_answer": "COPY", "results[].completions[0].model_answer": "COPY",
		"completions": "A", "text": `there is no field "text"; there are: question`,
	} {
		var opts read.Options
		opts.AnswerField = flag
		check(t, Whole, opts, []logCase{{flag, record, want}})
	}
}

func TestALostRecordIsTold(t *testing.T) {
	const record = `{"puzzle":$PUZZLE,"response":$A}` + "\n"
	for file, want := range map[string]int{record + `{"puzzle":"53.`: 1, record + `{"puzzle":"53.` + record + record: 1, record + "Done.\n": 0} {
		if got := readLog(record+file, Whole, read.Options{}); len(got.unread) != want || got.err != nil {
			t.Errorf("%q: got %v, %q", file, got.err, got.unread)
		}
	}
}
