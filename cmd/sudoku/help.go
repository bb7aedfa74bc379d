package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/sudoku/internal/write/report"
)

// flagGroups are the headings of help, each with its flags in order. A command's
// other flags come first, under "Common flags".
var flagGroups = []struct{ title, names string }{
	{"Duplicates and leaks", "duplicates match against"},
	{"Variants and house style", "rules regions clues symmetry"},
	{"What is printed", "all max-findings show color"},
	{"Choosing files and fields", "answers puzzle-field answer-field id-field exclude"},
	{"Reading unusual input", "format box symbols shifted-tokens"},
	{"Speed and effort", "jobs budget engine"},
}

// groupedUsage is cobra's usage with the flags under flagGroups' headings.
func groupedUsage(cmd *cobra.Command) error {
	var groups strings.Builder
	grouped := map[*pflag.Flag]bool{}
	for _, group := range flagGroups {
		flags := &pflag.FlagSet{}
		for name := range strings.FieldsSeq(group.names) {
			if flag := cmd.Flags().Lookup(name); flag != nil {
				flags.AddFlag(flag)
				grouped[flag] = true
			}
		}
		if flags.HasFlags() {
			fmt.Fprintf(&groups, "\n%s:\n%s", group.title, flags.FlagUsagesWrapped(helpWidth))
		}
	}
	common := &pflag.FlagSet{}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !grouped[flag] {
			common.AddFlag(flag)
		}
	})
	_, err := fmt.Fprintf(cmd.OutOrStderr(), "Usage:\n  %s\n\nExamples:\n%s\n\nCommon flags:\n%s%s",
		cmd.UseLine(), cmd.Example, common.FlagUsagesWrapped(helpWidth), &groups)
	return err
}

const helpWidth = 80

// suggestion returns the command line that the user may have meant by one that was refused, or "".
func suggestion(cmd *cobra.Command, args []string, err error) string {
	var meant []string
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && cmd.HasParent() {
		meant = flagsWithChoice(cmd, unknown.GetSpecifiedName())
	} else if !cmd.HasParent() {
		meant = commandsFor(cmd, args)
	}
	if len(meant) == 0 {
		return ""
	}
	return report.Inert("Did you mean '"+strings.Join(meant, "' or '")+"'?") + "\n"
}

// flagsWithChoice finds "--require unique" for "--unique".
func flagsWithChoice(cmd *cobra.Command, choice string) (meant []string) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if slices.Contains(flag.Annotations[choicesKey], choice) {
			meant = append(meant, fmt.Sprintf("%s --%s %s", cmd.CommandPath(), flag.Name, choice))
		}
	})
	return meant
}

// commandsFor corrects a command's name, or puts "check" before a file or a board.
func commandsFor(root *cobra.Command, args []string) (meant []string) {
	if len(args) == 0 {
		return nil
	}
	line := func(name string, args []string) string {
		words := []string{root.Name(), name}
		for _, arg := range args {
			if strings.ContainsAny(arg, " \t") {
				arg = `"` + arg + `"`
			}
			words = append(words, arg)
		}
		return strings.Join(words, " ")
	}
	if _, err := os.Stat(args[0]); err == nil || strings.ContainsAny(args[0], "./0123456789") {
		return []string{line("check", args)}
	}
	for _, name := range slices.Compact(root.SuggestionsFor(args[0])) {
		meant = append(meant, line(name, args[1:]))
	}
	return meant
}
