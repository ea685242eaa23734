// Prints what the library makes of stdin, without Invigil or an adapter.
package main

import (
	"fmt"
	"io"
	"os"

	"github.com/gowebpki/jcs"
)

func main() {
	text, _ := io.ReadAll(os.Stdin)
	if canonical, err := jcs.Transform(text); err == nil {
		fmt.Printf("%+q\n", canonical)
	} else {
		fmt.Println("an error")
	}
}
