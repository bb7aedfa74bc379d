package web

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// mainFlows run in every browser.
var mainFlows = []func(tab){
	testTyping, testErasing, testBlankSigns, testUndo, testSymbolsAndBoxes, testKeyboardOnly,
	testPasting, testSecondPaste, testEvidence, testReload, testOldAddresses, testOpeningFiles,
	testOptionsEndWithTheirInput, testDuplicates, testPartialFindings, testDeadBoard, testLockedGivens,
	testRules, testDownloads, testBack, testStrayTyping, testUndoInFields, testRulesThatFit, testDrawing, testPlayingAgain,
	testDropping, testBoxAdvice, testMixedSizes, testOptionsAsTheMenusWriteThem, testSavedFindings, testSavedSymbols,
	testSavedMalformed, testSavedWithoutOptions,
}

// otherFlows need Chromium's means of emulation and inspection, or add nothing in a second browser.
var otherFlows = []func(tab){
	testUndoOfInput, testOtherSizes, testDragging, testSoftKeyboard, testComposition,
	testAddress, testLinksSurviveText, testLateReply,
	testLongFile, testLongPath, testMarkup, testExactPlace, testHiddenVerdict, testDisguisedDuplicate, testAccount,
	testRegions, testDeclaredRules, testHouseStyle, testStrict, testSavedFile, testOldDownloads,
	testWayBackWithOpenGivens, testNoWayBack,
	testAdviceButtons, testSearchAdvice, testUnreadable, testLostFile, testSilentServer,
	testScreenReader, testAxe, testExamplesOnPhone, testPlayingOnPhone, testFindingsOnPhone, testMarksOnPhone, testDrawingOnPhone,
}

func runFlows(t *testing.T, flows []func(tab), newTab func(*testing.T) browser) {
	for _, flow := range flows {
		_, name, _ := strings.Cut(runtime.FuncForPC(reflect.ValueOf(flow).Pointer()).Name(), ".test")
		t.Run(name, func(t *testing.T) { flow(openTab(t, newTab(t))) })
	}
}

func TestPageInChromium(t *testing.T) {
	running := launchChromium(t)
	runFlows(t, slices.Concat(mainFlows, otherFlows), func(t *testing.T) browser { return newChromiumTab(t, running) })
}

func TestPageInFirefox(t *testing.T) {
	running := launchFirefox(t)
	runFlows(t, mainFlows, func(*testing.T) browser { return running })
}
