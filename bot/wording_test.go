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

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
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

// wordedElsewhere has the message of each kind of notice that view.Notice does not word.
func wordedElsewhere(t *testing.T, s view.Scene) map[game.NoticeKind]discord.Message {
	worded := func(m discord.Message, err error) discord.Message {
		if err != nil {
			t.Error(err)
		}
		return m
	}
	read := func(text string) typed.Reading { return typed.Read(s.Position(), text, typed.Options{Explicit: true}) }
	games := []storage.Game{s.Game}
	post := worded(view.PuzzlePost(host.Posting{Puzzle: puzzle.Puzzle{Before: s.Position(), Solution: []chess.Move{read("e4").Move}}}, 0, view.Looks{}))
	messages := map[game.NoticeKind]discord.Message{
		storage.UpdatePost:      view.GamePost(s.Game),
		storage.Reading:         view.Reading(s, read("e5")),
		storage.Preview:         view.Reading(s, read("e4")),
		storage.Refused:         view.Refusal(game.ErrNotYourTurn),
		storage.WhichGame:       view.WhichGame(games, "e4", s.Settings),
		storage.PlayedElsewhere: view.Played(s.Game, "e4", 1),
		storage.Homeless:        view.Homeless(s.Game),
		storage.Digest:          view.Digest(games, 1, s.Now),
		storage.PostResult:      view.GameResult(s.Game),
		storage.PostRuling:      view.Ruling(s, storage.Ruling{Kind: storage.GameVoided}),
		storage.PostPuzzle:      post,
		storage.UpdatePuzzle:    post,
	}
	for _, kind := range []game.NoticeKind{storage.UpdateTournament, storage.RoundBegun, storage.RoundOver, storage.TournamentOver} {
		messages[kind] = worded(view.TournamentNotice(storage.Tournament{}, kind))
	}
	return messages
}

// errands are the kinds of notice that do something, and have no message of their own.
var errands = []game.NoticeKind{
	storage.OpenHome, storage.DirectMove, storage.GrantRole, storage.RevokeRole, storage.Anonymise,
	storage.ForgetMember, storage.ForgetServer, storage.RatingsOutdated, storage.ReplayRatings,
}

// A notice is worded by view.Notice, unless it is routed elsewhere by name on the way there.
func TestEveryNoticeHasWording(t *testing.T) {
	t.Parallel()
	code := readSource(t)
	routed := code.singledOut("host.deliver", "host.isErasure", "bot.Tell", "view.TournamentNotice")
	g, _ := game.New(1, game.Player{ID: 1, Name: "Ann"}, game.Player{ID: 2, Name: "Bo"}, chess.Start(), game.Terms{}, game.Now{})
	s := view.Scene{Game: storage.Game{Game: g}}
	elsewhere := wordedElsewhere(t, s)
	for name, value := range code.declared(t, "game", "NoticeKind") {
		kind := game.NoticeKind(value)
		m, err := view.Notice(s, game.Notice{Kind: kind})
		if err != nil && routed[name] {
			if slices.Contains(errands, kind) {
				continue
			}
			m, err = elsewhere[kind], nil
		}
		if err != nil || m.Text == "" || strings.Contains(m.Text, "%!") {
			t.Errorf("%s has no wording: %q, %v", name, m.Text, err)
		}
	}
}
