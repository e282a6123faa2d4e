package config

import (
	"regexp"
	"slices"
	"strings"
)

// key is a setting's name, as "section.key", and the way to set it.
type key struct {
	name string
	set  func(text string) error
}

func bind[T any](name string, field *T, parse func(string) (T, error)) key {
	return key{name, func(text string) (err error) {
		*field, err = parse(text)
		return err
	}}
}

type keys []key

func (ks keys) find(name string) (key, bool) {
	index := slices.IndexFunc(ks, func(k key) bool { return k.name == name })
	if index < 0 {
		return key{}, false
	}
	return ks[index], true
}

// inSection returns the first key of a section.
func (ks keys) inSection(section string) (key, bool) {
	index := slices.IndexFunc(ks, func(k key) bool { return strings.HasPrefix(k.name, section+".") })
	if index < 0 {
		return key{}, false
	}
	return ks[index], true
}

// nearest returns the key or section that an unknown name most likely meant, or
// "" if none is close. A key may be misspelt, or stand in the wrong section.
func (ks keys) nearest(name string) string {
	name = strings.ToLower(name)
	leaf := name[strings.LastIndexByte(name, '.')+1:]
	best, bestDistance := "", 2+len(leaf)/3
	consider := func(candidate string, distance int) {
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	for _, k := range ks {
		section, keyLeaf, _ := strings.Cut(k.name, ".")
		consider(k.name, editDistance(name, k.name))
		consider(section, editDistance(leaf, section))
		consider(k.name, editDistance(leaf, keyLeaf)+1)
	}
	return best
}

// editDistance counts the insertions, deletions and changes that turn a into b.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			changed := diagonal
			if a[i] != b[j] {
				changed++
			}
			diagonal, row[j+1] = row[j+1], min(changed, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

var plainName = regexp.MustCompile(`^[A-Za-z_. -]{1,40}$`)

// quotable returns a key's name for an error, unless it could be a token.
func quotable(name string) string {
	if plainName.MatchString(name) {
		return name
	}
	return "on this line"
}
