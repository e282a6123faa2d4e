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

	"pawnpost/bot/internal/view"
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

// singledOut returns the names that some functions compare with, or have a case for.
func (s source) singledOut(functions ...string) map[string]bool {
	names := map[string]bool{}
	for _, file := range s {
		for _, declaration := range file.Decls {
			f, isFunction := declaration.(*ast.FuncDecl)
			if !isFunction || !slices.Contains(functions, file.Name.Name+"."+f.Name.Name) {
				continue
			}
			for node := range ast.Preorder(f) {
				var compared []ast.Expr
				if clause, is := node.(*ast.CaseClause); is {
					compared = clause.List
				} else if test, is := node.(*ast.BinaryExpr); is && test.Op == token.EQL {
					compared = []ast.Expr{test.Y}
				}
				for _, e := range compared {
					names[types.ExprString(e)], names[file.Name.Name+"."+types.ExprString(e)] = true, true
				}
			}
		}
	}
	return names
}

func TestEveryRefusalHasWording(t *testing.T) {
	t.Parallel()
	for name, value := range readSource(t).declared(t, "game", "Refusal") {
		if text := view.Refusal(game.Refusal(value)).Text; text == "" || text == view.Fault().Text {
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

// A notice is worded by view.Notice, unless it is routed elsewhere by name on the way there.
func TestEveryNoticeHasWording(t *testing.T) {
	t.Parallel()
	code := readSource(t)
	routed := code.singledOut("host.deliver", "host.isErasure", "bot.Tell", "view.TournamentNotice")
	g, _ := game.New(1, game.Player{ID: 1, Name: "Ann"}, game.Player{ID: 2, Name: "Bo"}, chess.Start(), game.Terms{}, game.Now{})
	for name, value := range code.declared(t, "game", "NoticeKind") {
		m, err := view.Notice(view.Scene{Game: storage.Game{Game: g}}, game.Notice{Kind: game.NoticeKind(value)})
		if !routed[name] && (err != nil || m.Text == "" || strings.Contains(m.Text, "%!")) {
			t.Errorf("%s has no wording: %q, %v", name, m.Text, err)
		}
	}
}
