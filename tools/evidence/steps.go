//go:build devtools

package main

import (
	"debug/gosym"
	"strings"
	"time"

	"golang.org/x/arch/x86/x86asm"
)

// A step is one thing that a function's code mentions. Exactly one of its kinds is set.
type step struct {
	// call is a function that is called, and value one that is handed on.
	call, value *gosym.Func
	text        string
	duration    time.Duration
}

// steps lists what a function mentions, in the order of its code.
func (p *program) steps(function *gosym.Func) []step {
	var steps []step
	d := decoder{program: p, stored: map[x86asm.Mem]halves{}}
	code := p.bytesAt(function.Entry, function.End-function.Entry)
	for next := function.Entry; len(code) > 0; {
		instruction, err := x86asm.Decode(code, 64)
		if err != nil {
			instruction = x86asm.Inst{Len: 1}
		}
		code, next = code[instruction.Len:], next+uint64(instruction.Len)
		if s := d.step(instruction, next); s != (step{}) {
			steps = append(steps, s)
		}
	}
	return steps
}

// halves are the two words of a string.
type halves struct{ address, length uint64 }

// A decoder pairs the halves of strings. As arguments they are loaded one after the other. Into a struct they
// are stored side by side, in either order.
type decoder struct {
	*program
	// address is the last one that was loaded, and register holds it.
	address  uint64
	register x86asm.Arg
	// stored is keyed by the place of a string's first word.
	stored map[x86asm.Mem]halves
}

// step reads an instruction, after which the code goes on at next.
func (d *decoder) step(instruction x86asm.Inst, next uint64) step {
	to, from := instruction.Args[0], instruction.Args[1]
	switch instruction.Op {
	case x86asm.CALL:
		offset, direct := to.(x86asm.Rel)
		var callee *gosym.Func
		if direct {
			callee = d.functionAt(next + uint64(offset))
		}
		if callee == nil || !strings.HasPrefix(callee.Name, "runtime.gcWriteBarrier") {
			d.address = 0
			clear(d.stored)
		}
		return step{call: callee}
	case x86asm.LEA:
		if source, ok := from.(x86asm.Mem); ok && source.Base == x86asm.RIP {
			d.address, d.register = next+uint64(int32(source.Disp)), to
			return d.referenced(d.address)
		}
	case x86asm.MOV:
		return d.move(to, from)
	}
	return step{}
}

func (d *decoder) move(to, from x86asm.Arg) step {
	constant, isConstant := from.(x86asm.Imm)
	place, toMemory := to.(x86asm.Mem)
	var text halves
	switch {
	case isConstant && asDuration(uint64(constant)) != 0:
		return step{duration: asDuration(uint64(constant))}
	case isConstant && toMemory:
		place.Disp -= 8
		text = halves{d.stored[place].address, uint64(constant)}
		d.stored[place] = text
	case isConstant:
		text, d.address = halves{d.address, uint64(constant)}, 0
	case toMemory && from == d.register && d.address != 0:
		text, d.address = halves{d.address, d.stored[place].length}, 0
		d.stored[place] = text
	}
	if text.address == 0 || text.length == 0 {
		return step{}
	}
	delete(d.stored, place)
	return step{text: d.textAt(text.address, text.length)}
}

// referenced returns the function or the duration that an address stands for, if any.
func (p *program) referenced(address uint64) step {
	if closure := p.functionAt(address); closure != nil {
		return step{value: closure}
	}
	word := p.wordAt(address)
	return step{value: p.functionAt(word), duration: asDuration(word)}
}

// asDuration takes a whole number of seconds, up to a few days, for a time.Duration.
func asDuration(n uint64) time.Duration {
	if n%uint64(time.Second) != 0 || n > uint64(100*time.Hour) {
		return 0
	}
	return time.Duration(n)
}
