package standin

import (
	"net/http"
	"slices"
)

// Deprecations lists, once each, what the bot used that Discord still serves but has
// deprecated. A test of a bot that is to last should find none.
func (s *Server) Deprecations() []string {
	defer s.lock()()
	return slices.Clone(s.deprecated)
}

func (s *Server) noteDeprecated(what string) {
	if !slices.Contains(s.deprecated, what) {
		s.deprecated = append(s.deprecated, what)
	}
}

// asVersion9 serves a route of the version that Discord's API description no longer covers.
func (s *Server) asVersion9(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		unlock := s.lock()
		s.noteDeprecated("REST API v9")
		unlock()
		serve(w, r)
	}
}
