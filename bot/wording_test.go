package bot

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/storage"
)

// source is the module's code without its tests, so that a new kind is found by itself.
type source []*ast.File

func readSource(t *testing.T) (files source) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// declared returns by name the values that are declared as `X T = "x"` or `X = T("x")`.
func (s source) declared(t *testing.T, pkg, typeName string) map[string]string {
	values := map[string]string{}
	for _, file := range s {
		isType := func(e ast.Expr) bool {
			return e != nil && (types.ExprString(e) == pkg+"."+typeName || file.Name.Name == pkg && types.ExprString(e) == typeName)
		}
		for node := range ast.Preorder(file) {
			spec, isSpec := node.(*ast.ValueSpec)
			for i := 0; isSpec && i < len(spec.Values); i++ {
				value := spec.Values[i]
				if call, converts := value.(*ast.CallExpr); converts && isType(call.Fun) {
					value = call.Args[0]
				} else if !isType(spec.Type) {
					continue
				}
				if text, err := strconv.Unquote(types.ExprString(value)); err == nil && text != "" {
					values[file.Name.Name+"."+spec.Names[i].Name] = text
				}
			}
		}
	}
	if len(values) == 0 {
		t.Fatalf("found no %s.%s", pkg, typeName)
	}
	return values
}

func TestEveryRefusalHasWording(t *testing.T) {
	t.Parallel()
	w := newWorld(t, true)
	w.start()
	voice := w.shards()[0].VoiceIn(w.guild)
	for name, value := range readSource(t).declared(t, "game", "Refusal") {
		if text := voice.Refusal(game.Refusal(value)).Text; text == voice.T("chat.fault") || strings.Contains(text, "  ") {
			t.Errorf("%s has no wording", name)
		}
	}
}

func TestEveryReasonToRefuseAMoveHasWording(t *testing.T) {
	t.Parallel()
	for name, value := range readSource(t).declared(t, "typed", "ReasonKind") {
		if (typed.Reason{Kind: typed.ReasonKind(value), Piece: chess.Piece{Role: chess.Knight}}).String() == "" {
			t.Errorf("%s has no wording", name)
		}
	}
}

// The host checks a transaction's notices too, but only once one is drafted.
func TestEveryNoticeHasAHandler(t *testing.T) {
	t.Parallel()
	w := newWorld(t, true)
	w.start()
	for name, value := range readSource(t).declared(t, "game", "NoticeKind") {
		handled := slices.Contains([]game.NoticeKind{storage.OpenHome, storage.DirectMove, storage.ForgetMember, storage.ForgetServer}, game.NoticeKind(value))
		for _, f := range w.features() {
			_, has := f.Notices[game.NoticeKind(value)]
			handled = handled || has
		}
		if !handled {
			t.Errorf("no feature handles %s", name)
		}
	}
}
