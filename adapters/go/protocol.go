// Invigil's protocol: it reads a request from each line, calls a handler of adapter.go, and writes the answer.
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

var handlers = map[string]func(request) (any, error){}

// on gives a kind its handler, whose input is decoded into a T and whose value is sent as JSON.
// A []byte stands for bytes, both as the input and as the value.
func on[T any](kind string, handle func(input T, req request) (any, error)) {
	handlers[kind] = func(req request) (any, error) {
		var input T
		if err := req.decode(&input); err != nil {
			return nil, err
		}
		return handle(input, req)
	}
}

// state gives a value that lasts through the turns of one conversation. It starts as the zero value.
func state[T any](req request) *T {
	if *req.state == nil {
		*req.state = new(T)
	}
	return (*req.state).(*T)
}

// refusal says that your library rejects the input. Any other error, or a panic, is a fault, which never passes.
type refusal struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"` // optional, for a pattern to judge
}

func (r refusal) Error() string { return r.Message }

// refuseIf gives a refusal if the condition holds, and otherwise nil.
func refuseIf(condition bool, name, message string) error {
	if condition {
		return refusal{Name: name, Message: message}
	}
	return nil
}

// skip names the gap that covers what your library does not implement.
type skip string

func (s skip) Error() string { return string(s) }

type request struct {
	ID           int64
	Kind         string
	Input        json.RawMessage // as it was spelt
	Bytes        []byte          `json:"inputBase64"` // in place of Input, where the input is bytes
	Now          string
	URL          string // of the case's scripted server, if it has one
	Folder       string // the case's own, if it has one. It outlasts a restart
	Conversation *int64
	Last         bool
	state        *any
}

// decode reads the input. A number in an `any` becomes an exact json.Number, and a lone surrogate U+FFFD.
func (req request) decode(into any) error {
	data, wantsBytes := into.(*[]byte)
	switch {
	case wantsBytes && req.Bytes != nil:
		*data = req.Bytes
		return nil
	case wantsBytes:
		var text string
		err := req.decode(&text)
		*data = []byte(text)
		return err
	case req.Bytes != nil:
		return errors.New("the input is bytes: take it as a []byte")
	case req.Input == nil:
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(req.Input))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// answer gives the name and the content of the member that answers a request.
func answer(req request) (member string, content any) {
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
	handle, ok := handlers[req.Kind]
	if !ok {
		return "fault", "unknown kind " + req.Kind
	}
	value, err := handle(req)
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

// serve greets with your library's name and version, and answers requests until they end.
func serve(name, version string) {
	if err := converse(map[string]any{"invigil": 1, "name": name, "version": version}); err != nil {
		log.Fatal(err)
	}
}

func converse(greeting map[string]any) error {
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
	conversations := map[int64]*any{}
	for {
		var req request
		if err := requests.Decode(&req); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		req.state = new(any)
		if id := req.Conversation; id != nil {
			if kept, ok := conversations[*id]; ok {
				req.state = kept
			}
			conversations[*id] = req.state
			if req.Last {
				delete(conversations, *id)
			}
		}
		member, content := answer(req)
		if err := answers.Encode(map[string]any{"id": req.ID, member: content}); err != nil {
			return err
		}
	}
}
