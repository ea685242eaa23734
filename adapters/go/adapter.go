package main // Your Invigil adapter. What it calls is in protocol.go, which needs no change.

import "strings"

func main() {
	on("slugify", func(text string, req request) (any, error) {
		slug := strings.Join(strings.Fields(strings.ToLower(text)), "-")
		return slug, refuseIf(slug == "", "EmptyInput", "there is nothing to make a slug of")
	})
	on("count", func(step struct{ Start, Add int64 }, req request) (any, error) {
		*state[int64](req) += step.Start + step.Add // It lasts through a conversation's turns.
		return *state[int64](req), nil
	})
	serve("my-library", "0.1.0")
}
