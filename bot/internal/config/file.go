package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const (
	seeExample = "config.example.yaml shows every key"
	// maxTokens is far more than every key needs. Parsing deep nesting takes quadratic time.
	maxTokens = 2000
)

// fileReader collects the settings of one YAML file.
type fileReader struct {
	file  string
	known keys
	lines []string
	// seen has the line on which each key and section first stood.
	seen     map[string]int
	settings []setting
}

func readFile(file string, known keys) (settings []setting, assumed bool, err error) {
	text, assumed, err := readText(file)
	if err != nil {
		return nil, false, fmt.Errorf("cannot read the settings in %s: %w", file, err)
	}
	r := fileReader{file: file, known: known, lines: strings.Split(text, "\n"), seen: map[string]int{}}
	documents, err := r.parse()
	if err != nil {
		return nil, false, err
	}
	for _, document := range documents {
		if err := r.readSection("", document.Body); err != nil {
			return nil, false, err
		}
	}
	return r.settings, assumed, nil
}

var (
	// barePrefix finds a prefix such as ! or #, which YAML would take for syntax.
	barePrefix = regexp.MustCompile(`^( *(?:discord\.)?prefix:)\s+([^\w\s'"]{1,3})(\s+#.*)?$`)
	leadingKey = regexp.MustCompile(`^\s*([A-Za-z_.]{1,40}):`)
)

func (r *fileReader) parse() ([]*ast.DocumentNode, error) {
	for i, line := range r.lines {
		content := strings.TrimLeft(line, " \t")
		switch indent := line[:len(line)-len(content)]; {
		case content == "" || content[0] == '#':
			r.lines[i] = ""
		case strings.Contains(indent, "\t"):
			return nil, r.badLine(i+1, "is indented with a tab; use spaces")
		default:
			r.lines[i] = barePrefix.ReplaceAllString(strings.TrimRight(line, " \t"), "$1 '$2'")
		}
	}
	tokens := lexer.Tokenize(strings.Join(r.lines, "\n"))
	if len(tokens) > maxTokens {
		return nil, fmt.Errorf("%s holds too much to be a settings file; %s", r.file, seeExample)
	}
	for _, t := range tokens {
		if t.Type == token.TagType || t.Type == token.AnchorType || t.Type == token.AliasType {
			return nil, r.badLine(t.Position.Line, "has a value that starts with !, & or *; put it in quotes")
		}
	}
	parsed, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err == nil {
		return parsed.Docs, nil
	}
	// The parser's own message shows the source, so only its position is used.
	line := 1
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		line = syntax.GetToken().Position.Line
	}
	return nil, r.badLine(line, "is not valid YAML; line up the keys of a section, put a space after each colon, "+
		"and put 'single quotes' around a value with signs in it")
}

// badLine blames a line, by its key if it starts with one.
func (r *fileReader) badLine(line int, problem string) error {
	subject := "this line"
	if line >= 1 && line <= len(r.lines) {
		if match := leadingKey.FindStringSubmatch(r.lines[line-1]); match != nil {
			subject = match[1]
		}
	}
	return lineOf(r.file, line).errorf("%s %s", subject, problem)
}

// readSection reads the keys under a section, or the whole file if that is "".
func (r *fileReader) readSection(section string, node ast.Node) error {
	switch node := node.(type) {
	case nil, *ast.NullNode, *ast.DirectiveNode:
		return nil
	case *ast.MappingNode:
		for _, entry := range node.Values {
			if err := r.readEntry(section, entry); err != nil {
				return err
			}
		}
		return nil
	default:
		example, _ := r.known.inSection(section)
		if section == "" {
			example = r.known[0]
		}
		section, leaf, _ := strings.Cut(example.name, ".")
		return lineOf(r.file, node.GetToken().Position.Line).errorf(
			`expected a key such as "%s: VALUE", with a space after the colon, indented under "%s:"`, leaf, section)
	}
}

func (r *fileReader) readEntry(section string, entry *ast.MappingValueNode) error {
	name, line := entry.Key.GetToken().Value, entry.Key.GetToken().Position.Line
	if section != "" {
		name = section + "." + name
	}
	at := lineOf(r.file, line)
	if first, repeated := r.seen[name]; repeated {
		return at.errorf("%s is already on line %d; keep only one", name, first)
	}
	r.seen[name] = line
	if _, isSection := r.known.inSection(name); isSection {
		return r.readSection(name, entry.Value)
	}
	k, found := r.known.find(name)
	if !found {
		return at.errorf("unknown key %s; %s", quotable(name), suggestion(r.known.nearest(name)))
	}
	value, single := scalar(entry.Value)
	if !single {
		return at.errorf("%s takes a single value; put it in quotes if it has signs in it", name)
	}
	r.settings = append(r.settings, setting{k, unquoted(value), at})
	return nil
}

func suggestion(nearest string) string {
	switch section, leaf, isKey := strings.Cut(nearest, "."); {
	case isKey:
		return fmt.Sprintf(`did you mean %s, indented under "%s:"?`, leaf, section)
	case section != "":
		return fmt.Sprintf(`did you mean the section "%s:", not indented?`, section)
	default:
		return seeExample
	}
}

// scalar returns a value as it was written, so that a long number loses no digits.
func scalar(node ast.Node) (string, bool) {
	switch node := node.(type) {
	case *ast.NullNode:
		return "", true
	case *ast.LiteralNode:
		return node.Value.Value, true
	case ast.ScalarNode:
		return node.GetToken().Value, true
	default:
		return "", false
	}
}
