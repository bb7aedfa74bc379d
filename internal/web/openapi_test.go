package web

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/engine/units"
)

// loadDocument closes the schemas, so that an undocumented field fails a test.
// The published ones stay open, so that a new field breaks no client.
var loadDocument = sync.OnceValues(func() (*openapi3.T, error) {
	doc, err := openapi3.NewLoader().LoadFromData(openAPIDocument)
	if err != nil {
		return nil, err
	}
	var closeSchema func(openapi3.Schemas)
	closeSchema = func(schemas openapi3.Schemas) {
		for _, schema := range schemas {
			if len(schema.Value.Properties) > 0 {
				schema.Value.WithoutAdditionalProperties()
				closeSchema(schema.Value.Properties)
			}
		}
	}
	closeSchema(doc.Components.Schemas)
	return doc, doc.Validate(context.Background())
})

func document(t *testing.T) *openapi3.T {
	t.Helper()
	doc, err := loadDocument()
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func holdToDocument(t *testing.T, r *http.Request, a *answer) {
	t.Helper()
	doc := document(t)
	item := doc.Paths.Value(r.URL.Path)
	if item == nil || item.GetOperation(r.Method) == nil {
		body := map[string]any{"error": map[string]any{"code": string(a.Error.Code), "message": a.Error.Message}}
		if err := doc.Components.Schemas["Error"].Value.VisitJSON(body); err != nil {
			t.Errorf("%s %s is undocumented, yet gives no documented error: %v", r.Method, r.URL, err)
		}
		return
	}
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{
			Request: r,
			Route:   &routers.Route{Spec: doc, PathItem: item, Operation: item.GetOperation(r.Method)},
		},
		Status: a.status, Header: a.header,
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	}
	if err := openapi3filter.ValidateResponse(t.Context(), input.SetBodyBytes([]byte(a.text))); err != nil {
		t.Errorf("%s %s departs from openapi.json: %v", r.Method, r.URL, err)
	}
}

func sameSet(t *testing.T, what string, documented, actual []string) {
	t.Helper()
	if documented, actual := slices.Sorted(slices.Values(documented)), slices.Sorted(slices.Values(actual)); !slices.Equal(documented, actual) {
		t.Errorf("%s: documented %q, actual %q", what, documented, actual)
	}
}

func textsOf[T any](values []T) (texts []string) {
	for _, value := range values {
		texts = append(texts, fmt.Sprint(value))
	}
	return texts
}

func TestDocumentListsTheRoutes(t *testing.T) {
	var documented, actual []string
	for path, item := range document(t).Paths.Map() {
		for method := range item.Operations() {
			documented = append(documented, method+" "+path)
		}
	}
	h := newHandler(defaultLimits())
	for path, route := range h.routes {
		if path != "/" && !strings.HasPrefix(path, assetsPath) {
			actual = append(actual, route.methods[0]+" "+path)
			ask(t, h, httptest.NewRequest(route.methods[0], path, nil))
		}
	}
	sameSet(t, "routes", documented, actual)
}

func TestDocumentListsTheParameters(t *testing.T) {
	for path, op := range operations() {
		var documented []string
		for _, ref := range document(t).Paths.Value(path).Post.Parameters {
			name := ref.Value.Name
			documented = append(documented, name)
			query := url.Values{name: {fmt.Sprint(ref.Value.Example)}}
			if number, ok := ref.Value.Example.(float64); ok {
				query.Set(name, fmt.Sprint(int(number)))
			}
			s, err := parseSettings(query.Encode(), op.parameters)
			if err != nil || reflect.DeepEqual(s, settings{name: defaultName}) {
				t.Errorf("%s?%s has no effect: %v", path, query.Encode(), err)
			}
		}
		sameSet(t, path, documented, op.parameters)
	}
}

func TestDocumentListsTheChoices(t *testing.T) {
	parameters, schemas := document(t).Components.Parameters, document(t).Components.Schemas
	sameSet(t, "require", textsOf(parameters["require"].Value.Schema.Value.Enum), textsOf(judge.Requirements()))
	sameSet(t, "format", textsOf(parameters["format"].Value.Schema.Value.Enum), textsOf(pipeline.Formats()))
	sameSet(t, "match", textsOf(parameters["match"].Value.Schema.Value.Enum), pipeline.Matches())
	var kinds []string
	for kind := range units.Kind(units.Kinds) {
		kinds = append(kinds, kind.String())
	}
	sameSet(t, "units", textsOf(schemas["Conflict"].Value.Properties["unit"].Value.Enum), kinds)
	if budget := parameters["budget"].Value.Schema.Value.Default; budget != float64(judge.DefaultBudget) {
		t.Errorf("the documented budget is %v, want %d", budget, judge.DefaultBudget)
	}

	var verdicts, outcomes []string
	for i := range (pipeline.Summary{}).Verdicts {
		verdicts = append(verdicts, judge.Verdict(i).String())
	}
	for i := range (pipeline.Summary{}).Outcomes {
		outcomes = append(outcomes, judge.Outcome(i).String())
	}
	counted := func(summary, field string) []string {
		return slices.Collect(maps.Keys(schemas[summary].Value.Properties[field].Value.Properties))
	}
	sameSet(t, "verdicts", textsOf(schemas["Verdict"].Value.Enum), verdicts)
	sameSet(t, "counted verdicts", counted("Summary", "verdicts"), verdicts)
	sameSet(t, "outcomes", textsOf(schemas["Outcome"].Value.Enum), outcomes)
	sameSet(t, "counted outcomes", counted("GradeSummary", "outcomes"), outcomes)
}

func TestDocumentGivesEachCodeItsStatus(t *testing.T) {
	doc := document(t)
	for _, name := range textsOf(doc.Components.Schemas["Cause"].Value.Properties["code"].Value.Enum) {
		if c := code(name); c != notFound && c != methodNotAllowed {
			response := doc.Paths.Value("/v1/check").Post.Responses.Status(c.status())
			if _, codes, _ := strings.Cut(*response.Value.Description, "Codes:"); !strings.Contains(codes, name) {
				t.Errorf("status %d does not list %s", c.status(), name)
			}
		}
	}
}
