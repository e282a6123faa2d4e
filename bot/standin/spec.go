package standin

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// specs holds one *spec for each path. Loading is slow and a process may start
// hundreds of servers, so they share it.
var specs sync.Map

// spec is Discord's API description, compiled one route at a time. The compiler keeps what it has compiled.
type spec struct {
	mu       sync.Mutex
	compiler *jsonschema.Compiler
	// passed holds each checked that was valid. Many come again, as the commands do at every start.
	passed sync.Map
}

type checked struct {
	route Route
	body  [sha256.Size]byte
}

const specURL = "urn:discord:openapi"

func checkAgainstSpec(path string, route Route, payload []byte) *refusal {
	if method, _ := route.split(); payload == nil || method == "GET" || method == "DELETE" || route == AddReaction || route == AddThreadMember {
		return nil
	}
	shared, _ := specs.LoadOrStore(path, &spec{})
	sp, request := shared.(*spec), checked{route, sha256.Sum256(payload)}
	if _, passed := sp.passed.Load(request); passed {
		return nil
	}
	schema, err := sp.schema(path, route)
	if err != nil {
		return malformed("the API description cannot be used: " + err.Error())
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err == nil {
		permissionsAsNumbers(body)
		err = schema.Validate(body)
	}
	if err != nil {
		return malformed("against the API description: " + err.Error())
	}
	sp.passed.Store(request, true)
	return nil
}

// permissionsAsNumbers bridges the one known difference: the description wants
// an integer for default_member_permissions where the docs want a string.
func permissionsAsNumbers(body any) {
	commands, _ := body.([]any)
	for _, item := range commands {
		command, _ := item.(map[string]any)
		if text, is := command["default_member_permissions"].(string); is && json.Unmarshal([]byte(text), new(uint64)) == nil {
			command["default_member_permissions"] = json.Number(text)
		}
	}
}

func (sp *spec) schema(path string, route Route) (*jsonschema.Schema, error) {
	sp.mu.Lock()
	defer sp.mu.Unlock()
	if sp.compiler == nil {
		if err := sp.load(path); err != nil {
			return nil, err
		}
	}
	method, template := route.split()
	return sp.compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
		specURL, url.PathEscape(strings.ReplaceAll(template, "/", "~1")), strings.ToLower(method)))
}

func (sp *spec) load(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(specURL, doc); err != nil {
		return err
	}
	sp.compiler = compiler
	return nil
}
