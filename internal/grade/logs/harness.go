package logs

import (
	"errors"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/row"
)

// A harness is a tool or an API whose records are known. Its lists are parted by spaces.
type harness struct {
	name string

	// marks identify a record: it has all these paths. One may give a value, as
	// "object=response" does, and alternatives, as "a|b".
	marks string

	// A file that has the marks of document keeps its records at the path records, and
	// is unfinished unless it has the mark done.
	document, records, done string

	// The paths within a record. A bare puzzle in any other field goes before puzzles.
	puzzles, responses, key, id string

	// skip names the members that repeat the responses, or quote other boards.
	skip string

	// A record is written again for each value of repeatedBy, the way it was scored.
	repeatedBy string

	firstMember string // of the marks, which spares most records a closer look
}

// harnesses are tried in order. One with no responses writes the requests alone. To add
// one, add an entry here, and a record as its source writes it to testdata/harnesses.txt.
var harnesses = []harness{
	{
		name: "reasoning-gym", marks: "question expected_answer completions",
		puzzles: "question", responses: "completions[].full_model_response", key: "expected_answer",
		skip: "best_model_answer best_full_model_response",
	},
	{
		name: "reasoning-gym", marks: "question expected_answer full_model_response",
		puzzles: "question", responses: "full_model_response", key: "expected_answer", skip: "model_answer",
	},
	{
		name: "lm-evaluation-harness", marks: "doc_id resps filtered_resps",
		puzzles:   "arguments.gen_args_0.arg_0 arguments.gen_args_0.arg_0[0] arguments[0][0]",
		responses: "resps", key: "target", id: "doc_id", skip: "filtered_resps", repeatedBy: "filter",
	},
	{
		name: "Inspect", marks: "epoch input target messages output",
		document: "version status eval plan", records: "samples", done: "status=success",
		puzzles: "input messages", responses: "output.choices[].message", key: "target", id: "id",
		skip: "scores score store events events_data transcript attachments",
	},
	{name: "Inspect", marks: "id epoch input target model_usage", puzzles: "input", id: "id", skip: "scores"},
	{
		name: "lighteval", marks: "doc.query model_response metric",
		puzzles: "doc.query model_response.input", responses: "model_response.text", key: "doc.choices", id: "doc.id",
	},
	{
		name: "lighteval", marks: "example full_prompt predictions",
		puzzles: "example full_prompt", responses: "predictions", key: "gold", skip: "prediction_logits pred_logits",
	},
	{
		name: "HELM", marks: "instance.input request train_trial_index", document: "adapter_spec", records: "request_states",
		puzzles: "instance.input.text request.prompt", responses: "result.completions[].text",
		key: "instance.references[].output.text", id: "instance.id",
	},
	{
		name: "HELM", marks: "instance_id predicted_text",
		responses: "predicted_text", id: "instance_id", skip: "truncated_predicted_text mapped_output",
	},
	{name: "HELM", marks: "instance_id train_trial_index request", puzzles: "request.prompt request.messages", id: "instance_id"},
	{name: "HELM", marks: "input.text references split", puzzles: "input.text", key: "references[].output.text", id: "id"},
	{name: "OpenCompass", marks: "origin_prompt prediction", puzzles: "origin_prompt", responses: "prediction", key: "gold"},
	{
		name: "OpenCompass", marks: "origin_prediction predictions references",
		puzzles: "prompt", responses: "origin_prediction", key: "references", skip: "predictions",
	},
	{name: "simple-evals", document: "htmls convos", records: "convos"},
	{name: "verl", marks: "input output score step|gts", puzzles: "input", responses: "output", key: "gts", skip: "pred"},
	{
		name: "verl", marks: "data_source prompt reward_model responses",
		puzzles: "prompt", responses: "responses", key: "reward_model.ground_truth", id: "extra_info.index",
	},
	{name: "TRL", marks: "completion prompt step advantage|reward", puzzles: "prompt", responses: "completion"},
	{name: "TRL", marks: "completion[0].role prompt[0].role", puzzles: "prompt", responses: "completion"},
	{name: "vLLM", marks: "request_id prompt_token_ids outputs", puzzles: "prompt", responses: "outputs[].text", id: "request_id"},
	{name: "ShareGPT", marks: "conversations[0].from", puzzles: "conversations", responses: "conversations"},
	{name: "OpenAI batch", marks: "custom_id url body", puzzles: "body.messages body.input body.prompt", id: "custom_id"},
	{name: "OpenAI", marks: "choices[0].message", responses: "choices[].message"},
	{name: "OpenAI", marks: "choices[0].text choices[0].finish_reason", responses: "choices[].text"},
	{name: "OpenAI", marks: "object=response output", responses: "output"},
	{name: "Anthropic batch", marks: "custom_id params.messages", puzzles: "params.messages", id: "custom_id"},
	{
		name: "Anthropic batch", marks: "custom_id result.type=succeeded|result.type=errored|result.type=expired|result.type=canceled",
		responses: "result.message", id: "custom_id",
	},
	{name: "Anthropic", marks: "type=message role=assistant content", responses: "content"},
	{
		name: "Vertex AI batch", marks: "processed_time status request.contents",
		puzzles: "request.contents", responses: "response.candidates[].content",
	},
	{name: "Gemini", marks: "candidates[0].content|candidates[0].finishReason|candidates[0].finish_reason", responses: "candidates[].content"},
}

func init() {
	for i, h := range harnesses {
		harnesses[i].firstMember = h.marks[:strings.IndexAny(h.marks+" ", " .[=")]
	}
}

// harnessOf returns the harness that wrote a record, or nil.
func harnessOf(record *row.Value) *harness {
	for i := 0; i < len(harnesses) && record.Kind == row.Object; i++ {
		if h := &harnesses[i]; record.Member(h.firstMember) != nil && hasMarks(record, h.marks) {
			return &harnesses[i]
		}
	}
	return nil
}

// harnessOfDocument returns the harness that wrote a whole file, or nil.
func harnessOfDocument(document *row.Value) *harness {
	for i := range harnesses {
		if h := &harnesses[i]; h.document != "" && hasMarks(document, h.document) {
			return &harnesses[i]
		}
	}
	return nil
}

func hasMarks(v *row.Value, marks string) bool {
	for rest := marks; rest != ""; {
		var mark string
		if mark, rest, _ = strings.Cut(rest, " "); !hasMark(v, mark) {
			return false
		}
	}
	return marks != ""
}

func hasMark(v *row.Value, alternatives string) bool {
	for mark := range strings.SplitSeq(alternatives, "|") {
		path, want, _ := strings.Cut(mark, "=")
		if found := v.Find(path); len(found) > 0 && (want == "" || string(found[0].Text) == want) {
			return true
		}
	}
	return false
}

// owns reports whether a member of a record is one that the harness's entry accounts for.
func (h *harness) owns(member string) bool {
	for _, list := range [...]string{h.responses, h.key, h.skip} {
		for path := range strings.FieldsSeq(list) {
			if path == member {
				return true
			}
		}
	}
	return row.IsWithin(h.responses, member)
}

// IsSample reports whether a member of an archive is one sample of an Inspect log.
func IsSample(member string) bool {
	return strings.HasPrefix(member, "samples/") && strings.Contains(member, "_epoch_")
}

// Members is source.Options.Members for logs. Of an Inspect archive the samples count,
// each as it was last written, and the header, which says how the run ended.
func Members(names []string) (counts []bool, err error) {
	const start, header = "_journal/start.json", "header.json"
	if !slices.Contains(names, start) && (!slices.Contains(names, header) || !slices.ContainsFunc(names, IsSample)) {
		return nil, nil
	}
	counts, seen := make([]bool, len(names)), map[string]bool{}
	for i, name := range slices.Backward(names) {
		counts[i], seen[name] = !seen[name] && (name == header || IsSample(name)), true
	}
	if !seen[header] {
		err = errors.New("the Inspect run did not end: its log has no " + header)
	}
	return counts, err
}
