// An Invigil adapter for client.go. Unlike the starter it answers requests concurrently, since they mostly wait.
package main

import (
	"encoding/json"
	"errors"
	"io"
	"log"
	"os"
	"runtime/debug"
	"sync"
)

type request struct {
	ID                int64
	Kind, URL, Folder string
	Input             json.RawMessage
}

type refusal struct {
	Name    string `json:"name"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func (r refusal) Error() string { return r.Message }

// answer gives the name and the content of the member that answers a request.
func answer(req request) (string, any) {
	c := client{req.URL, req.Folder}
	operation := map[string]func(call) (any, error){"send": c.send, "list": c.list, "poll": c.poll}[req.Kind]
	if operation == nil {
		return "fault", "unknown kind " + req.Kind
	}
	var what call
	if err := json.Unmarshal(req.Input, &what); err != nil {
		return "fault", err.Error()
	}
	value, err := operation(what)
	if refused := (refusal{}); errors.As(err, &refused) {
		return "error", refused
	} else if err != nil {
		return "fault", err.Error()
	}
	return "value", value
}

func version() string {
	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		if module.Path == "github.com/hashicorp/go-retryablehttp" {
			return module.Version[1:]
		}
	}
	return ""
}

func main() {
	var writing sync.Mutex
	write := func(message map[string]any) {
		writing.Lock()
		defer writing.Unlock()
		if err := json.NewEncoder(os.Stdout).Encode(message); err != nil {
			log.Fatal(err)
		}
	}
	write(map[string]any{"invigil": 1, "name": "go-retryablehttp", "version": version()})

	var running sync.WaitGroup
	defer running.Wait()
	for requests := json.NewDecoder(os.Stdin); ; {
		var req request
		if err := requests.Decode(&req); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		running.Go(func() {
			member, content := answer(req)
			write(map[string]any{"id": req.ID, member: content})
		})
	}
}
