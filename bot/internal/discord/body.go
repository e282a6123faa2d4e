package discord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http"
	"net/textproto"
	"path"
	"slices"
)

// requestBody is in pieces, so that a file is sent from where it lies and never copied.
type requestBody struct {
	contentType string
	pieces      net.Buffers
}

// encodeBody returns JSON, or a multipart form if there are files.
func encodeBody(payload any, files []File) (body requestBody, err error) {
	if payload == nil {
		return body, nil
	}
	text, err := json.Marshal(payload)
	if err != nil || len(files) == 0 {
		return requestBody{"application/json", net.Buffers{text}}, err
	}
	var frame bytes.Buffer
	form := multipart.NewWriter(&frame)
	add := func(disposition, contentType string, data []byte) {
		// Writing to a buffer cannot fail.
		_, _ = form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}, "Content-Type": {contentType}})
		body.pieces = append(body.pieces, bytes.Clone(frame.Bytes()), data)
		frame.Reset()
	}
	add(`form-data; name="payload_json"`, "application/json", text)
	for n, f := range files {
		add(multipart.FileContentDisposition(fmt.Sprintf("files[%d]", n), f.Name),
			cmp.Or(mime.TypeByExtension(path.Ext(f.Name)), "application/octet-stream"), f.Data)
	}
	err = form.Close()
	return requestBody{form.FormDataContentType(), append(body.pieces, frame.Bytes())}, err
}

func (b requestBody) size() (size Bytes) {
	for _, piece := range b.pieces {
		size += Bytes(len(piece))
	}
	return size
}

// putIn gives the body to a request that has none.
func (b requestBody) putIn(req *http.Request) {
	if b.pieces == nil {
		return
	}
	req.Header.Set("Content-Type", b.contentType)
	req.ContentLength = int64(b.size())
	req.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(new(slices.Clone(b.pieces))), nil }
	req.Body, _ = req.GetBody()
}
