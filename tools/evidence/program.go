//go:build devtools

package main

import (
	"debug/elf"
	"debug/gosym"
	"encoding/binary"
	"errors"
	"fmt"
)

// A program is a Go executable for x86-64. Even a stripped one keeps its table of functions.
type program struct {
	file      *elf.File
	functions *gosym.Table
}

func readProgram(file *elf.File) (*program, error) {
	text, lines := file.Section(".text"), file.Section(".gopclntab")
	if lines == nil {
		lines = file.Section(".data.rel.ro.gopclntab")
	}
	if file.Machine != elf.EM_X86_64 || text == nil || lines == nil {
		return nil, errors.New("it is not a Go program for x86-64")
	}
	data, err := lines.Data()
	if err != nil {
		return nil, err
	}
	functions, err := gosym.NewTable(nil, gosym.NewLineTable(data, goTextStart(file, text)))
	if err != nil {
		return nil, fmt.Errorf("its table of functions: %w", err)
	}
	return &program{file: file, functions: functions}, nil
}

// goTextStart returns where the Go code begins. A C linker puts code of its own before it.
func goTextStart(file *elf.File, text *elf.Section) uint64 {
	symbols, _ := file.Symbols()
	for _, symbol := range symbols {
		if symbol.Name == "runtime.text" {
			return symbol.Value
		}
	}
	return text.Addr
}

// bytesAt returns nil unless the file holds all of the bytes.
func (p *program) bytesAt(address, size uint64) []byte {
	for _, segment := range p.file.Progs {
		if segment.Type == elf.PT_LOAD && segment.Vaddr <= address && address+size <= segment.Vaddr+segment.Filesz {
			data := make([]byte, size)
			if _, err := segment.ReadAt(data, int64(address-segment.Vaddr)); err == nil {
				return data
			}
		}
	}
	return nil
}

func (p *program) wordAt(address uint64) uint64 {
	if data := p.bytesAt(address, 8); data != nil {
		return binary.LittleEndian.Uint64(data)
	}
	return 0
}

func (p *program) functionAt(address uint64) *gosym.Func {
	if function := p.functions.PCToFunc(address); function != nil && function.Entry == address {
		return function
	}
	return nil
}

// textAt returns "" unless the bytes are printable ASCII.
func (p *program) textAt(address, length uint64) string {
	const longest = 300
	if length > longest {
		return ""
	}
	data := p.bytesAt(address, length)
	for _, b := range data {
		if b < ' ' || b > '~' {
			return ""
		}
	}
	return string(data)
}
