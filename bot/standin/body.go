package standin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
)

const (
	maxFileBytes    = 10 << 20
	maxRequestBytes = 25 << 20
)

// upload is the part files[index] of a multipart body.
type upload struct {
	index uint64
	File
}

// readBody returns false if the body never arrived whole.
func (r *request) readBody() bool {
	data, err := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes+1))
	if err != nil {
		return false
	}
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case len(data) > maxRequestBytes:
		_, _ = io.Copy(io.Discard, r.Body) // so that the client gets to read the refusal
		r.unreadable = tooLarge()
	case len(data) == 0:
	case kind == "application/json":
		r.payload = data
	case kind == "multipart/form-data":
		r.payload = []byte("{}")
		r.unreadable = r.readParts(multipart.NewReader(bytes.NewReader(data), params["boundary"]))
	default:
		r.unreadable = malformed(fmt.Sprintf("Content-Type %q is neither JSON nor multipart", kind))
	}
	if r.unreadable == nil && r.payload != nil && !json.Valid(r.payload) {
		r.unreadable = bug(http.StatusBadRequest, 50109, "The request body contains invalid JSON.")
	}
	return true
}

func (r *request) readParts(parts *multipart.Reader) *refusal {
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a body cut short
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		if err != nil {
			return malformed("multipart: " + err.Error())
		}
		if part.FormName() == "payload_json" {
			r.payload = data
			continue
		}
		digits, isFile := strings.CutPrefix(strings.TrimSuffix(part.FormName(), "]"), "files[")
		index, err := strconv.ParseUint(digits, 10, 64)
		if !isFile || err != nil || part.FileName() == "" {
			return malformed(fmt.Sprintf("part %q is neither payload_json nor a named files[n]", part.FormName()))
		}
		if len(data) > maxFileBytes {
			return tooLarge()
		}
		file := File{Name: part.FileName(), ContentType: part.Header.Get("Content-Type"), Size: len(data), Data: data}
		r.uploads = append(r.uploads, upload{index, file})
	}
}

// decode reads JSON into a struct of ours. Unknown keys are ignored, as on Discord.
func decode(data []byte, into any) *refusal {
	err := json.Unmarshal(data, into)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return malformed(wrong.Field + " cannot be a " + wrong.Value)
	}
	if err != nil {
		return malformed(err.Error())
	}
	return nil
}

// field tells a key that is absent from one that is null.
type field[T any] struct {
	given bool
	value T
}

func (f *field[T]) UnmarshalJSON(data []byte) error {
	f.given = true
	return json.Unmarshal(data, &f.value)
}
