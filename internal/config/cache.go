package config

import (
	"bytes"
	"maps"
	"runtime"
	"slices"
	"sync"

	"firstapply/internal/engine"
)

// cache holds parsed files and decoded directories, which depend on nothing but their key.
type cache struct {
	files       memo[string, []byte, *parsedFile]
	directories memo[directoryKey, []*parsedFile, *directory]
	// slots bounds the files that are open or being parsed at one time.
	slots chan struct{}
}

type directoryKey struct {
	name   string
	engine engine.Engine
}

func newCache() *cache { return &cache{slots: make(chan struct{}, runtime.GOMAXPROCS(0))} }

func (c *cache) file(name string, text []byte) *parsedFile {
	return c.files.get(name, text, bytes.Equal, func() *parsedFile { return parseFile(name, text) })
}

func (c *cache) directory(name string, e engine.Engine, files []*parsedFile) *directory {
	return c.directories.get(directoryKey{name, e}, files, slices.Equal, func() *directory { return decodeDirectory(files, e) })
}

// forget drops the files that are not wanted, and the directories that have one.
func (c *cache) forget(wanted func(file string) bool) {
	c.files.deleteFunc(func(name string, _ []byte) bool { return !wanted(name) })
	c.directories.deleteFunc(func(_ directoryKey, files []*parsedFile) bool {
		return slices.ContainsFunc(files, func(file *parsedFile) bool { return !wanted(file.Name) })
	})
}

// memo remembers the results for the two most recent inputs under each key: enough for the saved
// text and one edit of it, without growing as someone types.
type memo[Key comparable, In, Out any] struct {
	mutex   sync.Mutex
	entries map[Key][2]*memoEntry[In, Out]
}

type memoEntry[In, Out any] struct {
	input  In
	result func() Out
}

func (m *memo[Key, In, Out]) get(key Key, input In, equal func(In, In) bool, compute func() Out) Out {
	m.mutex.Lock()
	recent := m.entries[key]
	if recent[0] == nil || !equal(recent[0].input, input) {
		if recent[1] == nil || !equal(recent[1].input, input) {
			recent[1] = &memoEntry[In, Out]{input, sync.OnceValue(compute)}
		}
		recent[0], recent[1] = recent[1], recent[0]
		if m.entries == nil {
			m.entries = map[Key][2]*memoEntry[In, Out]{}
		}
		m.entries[key] = recent
	}
	m.mutex.Unlock()
	return recent[0].result()
}

func (m *memo[Key, In, Out]) deleteFunc(unwanted func(key Key, latest In) bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	maps.DeleteFunc(m.entries, func(key Key, recent [2]*memoEntry[In, Out]) bool { return unwanted(key, recent[0].input) })
}
