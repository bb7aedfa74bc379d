package testkit

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
)

// ZeroFaults calls every exported method of a package's types on the zero value,
// on a pointer to it, on each sample of the type and, if the method takes a
// pointer, on nil. It tries every mix of zero values and samples as arguments.
//
// The record is the text of api.txt. ZeroFaults describes each call that panics,
// and each recorded method that it could not call for want of a sample of its type.
func ZeroFaults(record, pkg string, samples ...any) (faults []string) {
	methods := regexp.MustCompile(`(?m)^`+pkg+`: func \((\*?)(\w+)\) (\w+)\(`).FindAllStringSubmatch(record, -1)
	if methods == nil {
		return []string{"the record has no method of " + pkg}
	}
	for _, match := range methods {
		takesPointer, typeName, name := match[1] != "", pkg+"."+match[2], match[3]
		i := slices.IndexFunc(samples, func(sample any) bool { return reflect.TypeOf(sample).String() == typeName })
		if i < 0 {
			faults = append(faults, fmt.Sprintf("%s.%s was not called: add a sample of its type", typeName, name))
			continue
		}
		owner := reflect.TypeOf(samples[i])
		method, _ := reflect.PointerTo(owner).MethodByName(name)
		receivers := valuesOf(owner, samples)
		if takesPointer {
			// Through nil, Go itself panics before a method that takes a value.
			receivers = append(receivers, reflect.Value{})
		}
		for _, arguments := range mixes(slices.Collect(method.Type.Ins())[1:], samples) {
			for _, value := range receivers {
				receiver := reflect.Zero(reflect.PointerTo(owner))
				if value.IsValid() {
					receiver = reflect.New(owner)
					receiver.Elem().Set(value)
				}
				if cause := panicOf(method, append([]reflect.Value{receiver}, arguments...)); cause != nil {
					faults = append(faults, fmt.Sprintf("%s.%s on %v with %v: %v", typeName, name, value, arguments, cause))
				}
			}
		}
	}
	return faults
}

// valuesOf returns the zero value of a type, and the samples that it can hold.
func valuesOf(t reflect.Type, samples []any) []reflect.Value {
	values := []reflect.Value{reflect.Zero(t)}
	for _, sample := range samples {
		if reflect.TypeOf(sample).AssignableTo(t) {
			values = append(values, reflect.ValueOf(sample))
		}
	}
	return values
}

func mixes(parameters []reflect.Type, samples []any) (all [][]reflect.Value) {
	if len(parameters) == 0 {
		return [][]reflect.Value{nil}
	}
	for _, rest := range mixes(parameters[1:], samples) {
		for _, first := range valuesOf(parameters[0], samples) {
			all = append(all, append([]reflect.Value{first}, rest...))
		}
	}
	return all
}

func panicOf(method reflect.Method, arguments []reflect.Value) (cause any) {
	defer func() { cause = recover() }()
	if method.Type.IsVariadic() {
		method.Func.CallSlice(arguments)
	} else {
		method.Func.Call(arguments)
	}
	return nil
}
