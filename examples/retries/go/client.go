package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/peterhellberg/link"
)

// client leaves the retrying to go-retryablehttp, with its default policy. That has no paging, so the loop is ours.
type client struct{ base, folder string }

type call struct {
	Method, Path string
	JSON         json.RawMessage
	Keyed        bool
}

// fetch decodes the reply's body into `into`.
func (c client) fetch(url string, what call, into any) (*http.Response, error) {
	retrying := retryablehttp.NewClient()
	retrying.RetryMax = 3
	retrying.RetryWaitMin = 100 * time.Millisecond
	retrying.ErrorHandler = retryablehttp.PassthroughErrorHandler

	req, err := retryablehttp.NewRequest(what.Method, url, []byte(what.JSON))
	if err != nil {
		return nil, err
	}
	if what.JSON != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if strings.HasPrefix(url, c.base+"/") {
		req.Header.Set("Authorization", "Bearer dummy-token")
	}
	if what.Keyed {
		req.Header.Set("Idempotency-Key", rand.Text())
	}
	reply, err := retrying.Do(req)
	if err != nil {
		return nil, refusal{Name: "ConnectionError", Message: err.Error()}
	}
	defer reply.Body.Close()
	if reply.StatusCode >= 400 {
		return nil, refusal{Name: "HttpError", Message: reply.Status, Data: map[string]int{"status": reply.StatusCode}}
	}
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		return nil, refusal{Name: "ConnectionError", Message: err.Error()}
	}
	return reply, json.Unmarshal(body, into)
}

// page gives a page's items, and the URL of the next or "".
func (c client) page(url string) (items []any, next string, err error) {
	reply, err := c.fetch(url, call{Method: "GET"}, &items)
	if err != nil {
		return nil, "", err
	}
	found := link.ParseResponse(reply)["next"]
	if found == nil {
		return items, "", nil
	}
	resolved, err := reply.Request.URL.Parse(found.URI)
	if err != nil {
		return nil, "", err
	}
	return items, resolved.String(), nil
}

func (c client) send(what call) (value any, err error) {
	_, err = c.fetch(c.base+what.Path, what, &value)
	return value, err
}

func (c client) list(what call) (any, error) {
	found := []any{}
	for place := c.base + what.Path; place != ""; {
		items, next, err := c.page(place)
		if err != nil {
			return nil, err
		}
		found, place = append(found, items...), next
	}
	return found, nil
}

func (c client) poll(what call) (any, error) {
	bookmark := filepath.Join(c.folder, "bookmark")
	place, err := os.ReadFile(bookmark)
	if errors.Is(err, fs.ErrNotExist) {
		place = []byte(c.base + what.Path)
	} else if err != nil || len(place) == 0 {
		return []any{}, err
	}
	items, next, err := c.page(string(place))
	if err != nil {
		return nil, err
	}
	return items, os.WriteFile(bookmark, []byte(next), 0o600)
}
