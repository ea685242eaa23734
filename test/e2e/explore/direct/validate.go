// Calls the Go validator with no adapter between: validate SCHEMA INSTANCE …
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	read := func(at int) any { return must(jsonschema.UnmarshalJSON(strings.NewReader(os.Args[at]))) }
	for at := 1; at < len(os.Args); at += 2 {
		compiler := jsonschema.NewCompiler()
		must(0, compiler.AddResource("urn:schema", read(at)))
		fmt.Println(must(compiler.Compile("urn:schema")).Validate(read(at+1)) == nil)
	}
}
