// An Invigil adapter: it reads a request from each line, calls your library, and writes the answer.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"
)

// ---- Your code. ----

var greeting = map[string]any{"invigil": 1, "name": "my-library", "version": "0.1.0"}

// state lasts through the turns of one conversation.
type state struct{ total int64 }

// handle gives the value for a request. A []byte is sent as bytes.
func handle(req request, st *state) (any, error) {
	switch req.Kind {
	case "slugify":
		var text string
		if err := req.decode(&text); err != nil {
			return nil, err
		}
		words := strings.Fields(strings.ToLower(text))
		if len(words) == 0 {
			return nil, refusal{Name: "EmptyInput", Message: "there is nothing to make a slug of"}
		}
		return strings.Join(words, "-"), nil
	case "count":
		var step struct{ Start, Add int64 }
		if err := req.decode(&step); err != nil {
			return nil, err
		}
		st.total += step.Start + step.Add
		return st.total, nil
	}
	return nil, fmt.Errorf("unknown kind %s", req.Kind)
}

// ---- The protocol. Nothing below needs to change. ----

// refusal says that your library rejects the input. Any other error, or a panic, is a fault, which never passes.
type refusal struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"` // optional, for a pattern to judge
}

func (r refusal) Error() string { return r.Message }

// skip names the gap that covers what your library does not implement.
type skip string

func (s skip) Error() string { return string(s) }

type request struct {
	ID           int64
	Kind         string
	Input        json.RawMessage // as it was spelt
	Bytes        []byte          `json:"inputBase64"` // in place of Input, where that is not text
	Now          string
	URL          string // of the case's scripted server, if it has one
	Folder       string // the case's own, if it has one. It outlasts a restart
	Conversation *int64
	Last         bool
}

// decode reads the input. A number in an `any` becomes an exact json.Number, and a lone surrogate U+FFFD.
func (req request) decode(into any) error {
	decoder := json.NewDecoder(bytes.NewReader(req.Input))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// answer gives the name and the content of the member that answers a request.
func answer(req request, st *state) (member string, content any) {
	defer func() {
		if bug := recover(); bug != nil {
			debug.PrintStack()
			member, content = "fault", fmt.Sprint("panic: ", bug)
		}
	}()
	if req.Kind == "invigil.echo" {
		if req.Bytes != nil {
			return "valueBase64", req.Bytes
		}
		return "value", req.Input
	}
	value, err := handle(req, st)
	var refused refusal
	var skipped skip
	member = "value"
	switch {
	case errors.As(err, &refused):
		// A message may quote input that is not UTF-8, and must still be sent as a refusal.
		refused.Message = strings.ToValidUTF8(refused.Message, "\uFFFD")
		member, value = "error", refused
	case errors.As(err, &skipped):
		return "skip", skipped
	case err != nil:
		return "fault", err.Error()
	}
	if data, ok := value.([]byte); ok {
		return "valueBase64", append([]byte{}, data...) // a nil slice would be written as null
	}
	text, err := json.Marshal(value)
	if err != nil {
		return "fault", err.Error()
	}
	// Marshal writes this escape only in place of bytes that are not UTF-8.
	if _, raw := value.(json.RawMessage); !raw && strings.Contains(strings.ReplaceAll(string(text), `\\`, ""), `\ufffd`) {
		return "fault", "JSON cannot hold a string that is not UTF-8: return a []byte"
	}
	return member, json.RawMessage(text)
}

func serve() error {
	if version := os.Getenv("INVIGIL_PROTOCOL"); version != "" && version != "1" {
		return fmt.Errorf("this adapter speaks protocol 1, not %s", version)
	}
	// Answers keep the real stdout, which Go does not buffer. Whatever else is printed goes to stderr.
	answers := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr

	// Requests from a file leave stdin to a debugger.
	requests := json.NewDecoder(os.Stdin)
	if len(os.Args) > 1 {
		file, err := os.Open(os.Args[len(os.Args)-1])
		if err != nil {
			return err
		}
		defer file.Close()
		requests = json.NewDecoder(file)
	}

	if err := answers.Encode(greeting); err != nil {
		return err
	}
	conversations := map[int64]*state{}
	for {
		var req request
		if err := requests.Decode(&req); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		st := &state{}
		if id := req.Conversation; id != nil {
			if kept, ok := conversations[*id]; ok {
				st = kept
			}
			conversations[*id] = st
			if req.Last {
				delete(conversations, *id)
			}
		}
		member, content := answer(req, st)
		if err := answers.Encode(map[string]any{"id": req.ID, member: content}); err != nil {
			return err
		}
	}
}

func main() {
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}
