// santhosh-tekuri/jsonschema as an Invigil subject.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

var drafts = map[string]*jsonschema.Draft{
	"https://json-schema.org/draft/2020-12/schema": jsonschema.Draft2020,
	"https://json-schema.org/draft/2019-09/schema": jsonschema.Draft2019,
	"http://json-schema.org/draft-07/schema":       jsonschema.Draft7,
	"http://json-schema.org/draft-06/schema":       jsonschema.Draft6,
	"http://json-schema.org/draft-04/schema":       jsonschema.Draft4,
}

// remotes is the compiler's only loader, so nothing is read from outside the suite's folder.
type remotes struct{}

func (remotes) Load(url string) (any, error) {
	name, ok := strings.CutPrefix(url, "http://localhost:1234/")
	if !ok {
		return nil, fmt.Errorf("%s is not one of the suite's remote schemas", url)
	}
	file, err := os.DirFS(os.Getenv("INVIGIL_RESOURCES")).Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return jsonschema.UnmarshalJSON(file)
}

type request struct {
	ID    int64
	Kind  string
	Input any
}

// answer gives the name and the content of the member that answers a request.
func answer(req request) (member string, content any) {
	if req.Kind != "validate" {
		return "fault", "unknown kind " + req.Kind
	}
	input, _ := req.Input.(map[string]any)
	dialect, _ := input["dialect"].(string)
	draft, ok := drafts[strings.TrimSuffix(dialect, "#")]
	if !ok {
		return "fault", "unknown dialect " + dialect
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(draft)
	compiler.UseLoader(remotes{})
	if input["assertFormats"] == true {
		compiler.AssertFormat()
	}
	// An absolute name keeps the current folder out of the library's messages.
	const name = "http://invigil.invalid/schema.json"
	if err := compiler.AddResource(name, input["schema"]); err != nil {
		return "fault", err.Error()
	}
	schema, err := compiler.Compile(name)
	if err != nil {
		return "error", map[string]string{"name": "SchemaError", "message": err.Error()}
	}
	return "value", schema.Validate(input["instance"]) == nil
}

func libraryVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path == "github.com/santhosh-tekuri/jsonschema/v6" {
				return strings.TrimPrefix(module.Version, "v")
			}
		}
	}
	return "unknown"
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	if version := os.Getenv("INVIGIL_PROTOCOL"); version != "" && version != "1" {
		log.Fatal("This adapter speaks protocol 1 only.")
	}
	source := os.Stdin
	if len(os.Args) > 1 {
		file, err := os.Open(os.Args[len(os.Args)-1])
		must(err)
		source = file
	}
	requests, answers := json.NewDecoder(source), json.NewEncoder(os.Stdout)
	requests.UseNumber()
	os.Stdout = os.Stderr

	must(answers.Encode(map[string]any{"invigil": 1, "name": "santhosh-tekuri/jsonschema", "version": libraryVersion()}))
	for {
		var req request
		err := requests.Decode(&req)
		if err == io.EOF {
			return
		}
		must(err)
		member, content := answer(req)
		must(answers.Encode(map[string]any{"id": req.ID, member: content}))
	}
}
