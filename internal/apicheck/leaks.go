package main

import (
	"fmt"
	"go/types"
)

// leaks returns a line for each internal type that a caller reaches from an exported name of p.
func leaks(p *types.Package) []string {
	var found []string
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		w := walk{root: object, seen: map[types.Type]bool{}}
		w.visit(object.Type())
		for _, internal := range w.internal {
			found = append(found,
				fmt.Sprintf("%s.%s mentions %s.%s", p.Path(), name, internal.Pkg().Path(), internal.Name()))
		}
	}
	return found
}

// A walk follows one exported name through parameters, results, exported fields and exported methods.
type walk struct {
	root     types.Object
	seen     map[types.Type]bool
	internal []*types.TypeName
}

func (w *walk) visit(t types.Type) {
	if w.seen[t] {
		return
	}
	w.seen[t] = true
	switch t := t.(type) {
	case *types.Alias:
		w.visit(t.Rhs())
	case *types.Named:
		w.visitNamed(t)
	case *types.Map:
		w.visit(t.Key())
		w.visit(t.Elem())
	case interface{ Elem() types.Type }: // a pointer, slice, array or channel
		w.visit(t.Elem())
	case *types.Signature:
		for parameter := range t.TypeParams().TypeParams() {
			w.visit(parameter.Constraint())
		}
		w.visit(t.Params())
		w.visit(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			w.visit(v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				w.visit(field.Type())
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			w.visitMethod(method)
		}
	}
}

func (w *walk) visitNamed(t *types.Named) {
	for argument := range t.TypeArgs().Types() {
		w.visit(argument)
	}
	name := t.Obj()
	if name.Pkg() == nil { // error or comparable
		return
	}
	if isInternal(name.Pkg().Path()) {
		w.internal = append(w.internal, name)
		return
	}
	if name.Exported() && name != w.root { // It has a walk of its own, or is not ours.
		return
	}
	w.visit(t.Underlying())
	for method := range t.Methods() {
		w.visitMethod(method)
	}
}

func (w *walk) visitMethod(method *types.Func) {
	if method.Exported() {
		w.visit(method.Type())
	}
}
