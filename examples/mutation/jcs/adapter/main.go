// gowebpki/jcs behind the line protocol, for the jcs preset.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"unicode/utf8"

	"github.com/gowebpki/jcs"
)

func answer(text string) (member string, content any) {
	defer func() {
		if bug := recover(); bug != nil {
			member, content = "fault", fmt.Sprint("panic: ", bug)
		}
	}()
	canonical, err := jcs.Transform([]byte(text))
	if err != nil {
		return "error", map[string]string{"name": "Invalid", "message": err.Error()}
	}
	if !utf8.Valid(canonical) {
		return "valueBase64", canonical
	}
	return "value", string(canonical)
}

func main() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	answers.Encode(map[string]any{"invigil": 1, "name": "gowebpki-jcs"})
	for {
		var request struct {
			ID    int64
			Input string
		}
		if requests.Decode(&request) != nil {
			return
		}
		member, content := answer(request.Input)
		answers.Encode(map[string]any{"id": request.ID, member: content})
	}
}
