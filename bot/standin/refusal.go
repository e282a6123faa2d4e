package standin

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"
)

// refusal is an error response.
type refusal struct {
	status  int
	code    int
	message string
	bug     bool // the bot's fault, and so a violation
}

func refuse(status, code int, message string) *refusal {
	return &refusal{status: status, code: code, message: message}
}

func bug(status, code int, message string) *refusal {
	return &refusal{status: status, code: code, message: message, bug: true}
}

func unknownChannel() *refusal { return refuse(http.StatusNotFound, 10003, "Unknown Channel") }
func unknownMessage() *refusal { return refuse(http.StatusNotFound, 10008, "Unknown Message") }
func unknownMember() *refusal  { return refuse(http.StatusNotFound, 10007, "Unknown Member") }
func noAccess() *refusal       { return refuse(http.StatusForbidden, 50001, "Missing Access") }
func noPermission() *refusal   { return refuse(http.StatusForbidden, 50013, "Missing Permissions") }
func threadArchived() *refusal { return refuse(http.StatusBadRequest, 50083, "Thread is archived") }
func threadLocked() *refusal   { return refuse(http.StatusForbidden, 160005, "Thread is locked") }

func wrongChannelType() *refusal {
	return refuse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type")
}

func tooLarge() *refusal {
	return bug(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
}

func malformed(reason string) *refusal {
	return bug(http.StatusBadRequest, 50035, "Invalid Form Body: "+reason)
}

func (r *refusal) reply() reply {
	return reply{status: r.status, code: r.code, body: encode(struct {
		Message string `json:"message"`
		Code    int    `json:"code"`
	}{r.message, r.code})}
}

// form collects what is wrong with a request body.
type form struct{ faults []string }

func (f *form) require(ok bool, field, otherwise string) {
	if !ok {
		f.faults = append(f.faults, field+" "+otherwise)
	}
}

func (f *form) count(field string, n, least, most int) {
	if n < least || n > most {
		f.faults = append(f.faults, fmt.Sprintf("%s is %d, outside %d to %d", field, n, least, most))
	}
}

// text checks a length in characters and returns it. Blank text counts as none.
func (f *form) text(field, text string, least, most int) int {
	n := utf8.RuneCountInString(text)
	if strings.TrimSpace(text) == "" {
		n = 0
	}
	if n < least || n > most {
		f.count("the length of "+field, n, least, most)
	}
	return n
}

func (f *form) refusal() *refusal {
	if len(f.faults) == 0 {
		return nil
	}
	return malformed(strings.Join(f.faults, "; "))
}
