import type { Language } from "../../model";
import { type Vocabulary, vocabulary } from "./vocabulary";

/** After `expect(x)` or `x.should`: Jest, Vitest, chai, should.js, sinon-chai, jest-dom and Playwright. */
export const EXPECT = vocabulary({
  equals: `toBe toEqual toStrictEqual be equal equals eq eql eqls exactly toBeNull=null null=null toBeUndefined=undefined
    undefined=undefined true=true false=false toBeTrue=true toBeFalse=false toBeNaN=NaN NaN=NaN toHaveLength@length
    length@length lengthOf@length toHaveCount@length empty@length=0 toBeEmpty@length=0 toHaveText@text toHaveValue@value
    toHaveURL@url toHaveTitle@title toHaveId@id status@status toHaveReturnedWith@returned to_have_text@text
    to_have_count@length to_have_value@value to_have_url@url to_have_title@title`,
  resembles: "members keys@keys",
  includes: `toContain toContainEqual toMatchObject include includes contain contains containEql string properties
    toContainText@text toHaveTextContent@text toHaveClass@class toHaveStyle@style startWith@start endWith@end
    objectContaining arrayContaining stringContaining to_contain_text@text`,
  matches: "toMatch match matches stringMatching",
  "one-of": "oneOf toBeOneOf",
  digits: "toBeCloseTo",
  near: "closeTo approximately",
  above: "toBeGreaterThan above gt greaterThan",
  "at-least": "toBeGreaterThanOrEqual least gte greaterThanOrEqual",
  below: "toBeLessThan below lt lessThan",
  "at-most": "toBeLessThanOrEqual most lte lessThanOrEqual",
  truthy: `toBeTruthy !toBeFalsy ok toBeVisible@visible !toBeHidden@visible toBeEnabled@enabled !toBeDisabled@enabled
    toBeChecked@checked toBeFocused@focused toHaveFocus@focused toBeEditable@editable toBeOK@ok toBeValid@valid
    !toBeInvalid@valid toBeRequired@required toBeInViewport@inViewport to_be_visible@visible !to_be_hidden@visible`,
  present: "toBeDefined exist exists anything !toBeNullable toBeInTheDocument toBeAttached",
  type: "toBeInstanceOf toBeTypeOf instanceof instanceOf a an any",
  fails: "toThrow toThrowError throw throws Throw rejected rejectedWith !fulfilled !toPass",
  called: `toHaveBeenCalled toBeCalled toHaveBeenCalledWith toBeCalledWith toHaveBeenLastCalledWith lastCalledWith called
    toHaveBeenNthCalledWith nthCalledWith calledWith calledWithExactly calledWithMatch calledOnceWith=1
    calledOnceWithExactly=1 toHaveBeenCalledExactlyOnceWith=1 toHaveReturned`,
  times:
    "toHaveBeenCalledTimes toBeCalledTimes callCount toHaveBeenCalledOnce=1 calledOnce=1 calledTwice=2 calledThrice=3",
  "call-order": "toHaveBeenCalledBefore toHaveBeenCalledAfter calledBefore calledAfter",
  snapshot: `toMatchSnapshot matchSnapshot toMatchInlineSnapshot toMatchFileSnapshot toHaveScreenshot toMatchAriaSnapshot
    toThrowErrorMatchingSnapshot toThrowErrorMatchingInlineSnapshot`,
});

/** What Cypress adds to chai. */
export const CYPRESS = vocabulary({
  equals: "text@text value@value html@html id@id",
  includes: "class@class",
  truthy: "visible@visible !hidden@visible enabled@enabled !disabled@enabled checked@checked focus@focused",
});

/** After `assertThat(x)`, or as its matcher: AssertJ, Truth and Hamcrest. */
export const ASSERT_THAT = vocabulary({
  equals: `isEqualTo !isNotEqualTo isSameAs !isNotSameAs isSameInstanceAs equalTo sameInstance isNull=null nullValue=null
    isZero=0 isOne=1 hasSize@length hasLength@length arrayWithSize@length isEmpty@length=0 !isNotEmpty@length=0
    empty@length=0 emptyString@length=0 hasToString@toString containsExactly containsExactlyElementsOf hasValue@value
    hasMessage@message`,
  resembles: `isEqualToIgnoringCase isEqualToIgnoringWhitespace isEqualByComparingTo equalToIgnoringCase
    containsExactlyInAnyOrder containsInAnyOrder containsOnly hasSameElementsAs containsExactlyElementsIn exactly exactlyAs`,
  includes: `contains !doesNotContain containsString hasItem hasItems containsAtLeast containsAll containsEntry hasEntry
    containsKey@keys hasKey@keys !doesNotContainKey@keys startsWith@start endsWith@end hasMessageContaining@message
    hasMessageStartingWith@message hasMessageEndingWith@message`,
  matches: "matches !doesNotMatch matchesPattern containsPattern containsMatch",
  "one-of": "isIn !isNotIn isAnyOf oneOf isOneOf",
  near: "isCloseTo closeTo",
  above: "isGreaterThan greaterThan isAfter isPositive=0",
  "at-least": "isGreaterThanOrEqualTo greaterThanOrEqualTo isAtLeast",
  below: "isLessThan lessThan isBefore isNegative=0",
  "at-most": "isLessThanOrEqualTo lessThanOrEqualTo isAtMost",
  truthy: "isTrue !isFalse",
  present: "isNotNull notNullValue isPresent",
  type: "isInstanceOf isExactlyInstanceOf !isNotInstanceOf instanceOf isA",
  fails: "!doesNotThrowAnyException",
});

/** Functions that take the subject as an argument. */
export const FUNCTIONS: Record<Language, Vocabulary> = {
  // node:assert, chai's assert, sinon.assert, and the same on a test's handle.
  javascript: vocabulary({
    equals: `strictEqual !notStrictEqual deepStrictEqual !notDeepStrictEqual equals strictSame !strictNotSame strictDeepEqual is !not isTrue=true isFalse=false true=true
      false=false isNull=null isUndefined=undefined lengthOf@length isEmpty@length=0 !isNotEmpty@length=0`,
    resembles: "equal !notEqual deepEqual deepEquals !notDeepEqual same !notSame sameMembers",
    includes:
      "include !notInclude contains deepInclude includeMembers partialDeepStrictEqual has hasStrict like property@keys !notProperty@keys",
    matches: "match !doesNotMatch !notMatch regex !notRegex",
    "one-of": "oneOf",
    near: "closeTo approximately",
    above: "isAbove",
    "at-least": "isAtLeast",
    below: "isBelow",
    "at-most": "isAtMost",
    truthy: "assert strict ok isOk truthy !notOk !isNotOk !falsy",
    present: "exists exist !notExists isDefined isNotNull",
    type: "instanceOf !notInstanceOf typeOf isArray=array isString=string isNumber=number isFunction=function isObject=object",
    fails: "throws throw exception rejects throwsAsync isRejected !doesNotThrow !doesNotReject !notThrows !ifError",
    called: "called !notCalled calledWith calledWithExactly calledWithMatch calledOnceWithExactly=1 !neverCalledWith",
    times: "callCount calledOnce=1 calledTwice=2 calledThrice=3",
    "call-order": "callOrder",
    snapshot: "snapshot fileSnapshot",
    fail: "fail",
  }),
  // assert, unittest, pytest, numpy and pandas.
  python: vocabulary({
    equals: `assertEqual assertEquals !assertNotEqual assertIs !assertIsNot assertIsNone=null assertListEqual assertDictEqual
      assertSetEqual assertTupleEqual assertSequenceEqual assertMultiLineEqual assert_equal assert_array_equal
      assert_frame_equal assert_series_equal assert_index_equal
      eq_ assert_equals !assert_not_equal assert_is !assert_is_not assert_is_none=null`,
    resembles: "assertCountEqual assertItemsEqual",
    includes:
      "~assertIn !~assertNotIn ~assert_in !~assert_not_in assertContains !assertNotContains ~assertDictContainsSubset",
    matches: "assertRegex assertRegexpMatches !assertNotRegex",
    near: "assert_allclose assert_close",
    digits: "assertAlmostEqual !assertNotAlmostEqual assert_almost_equal assert_array_almost_equal",
    above: "assertGreater assert_greater",
    "at-least": "assertGreaterEqual",
    below: "assertLess assert_less assert_array_less",
    "at-most": "assertLessEqual",
    truthy: "assert assert_ assertTrue !assertFalse ok_ assert_true !assert_false",
    present: "assertIsNotNone assert_is_not_none",
    type: "assertIsInstance !assertNotIsInstance",
    "type-check": "assert_type",
    fails: `~raises ~warns ~deprecated_call ~RaisesGroup ~assertRaises ~assertRaisesRegex ~assertRaisesRegexp ~assertRaisesMessage
      ~assertWarns ~assertWarnsRegex ~assert_raises ~assert_warns`,
    fail: "fail",
  }),
  // testify.
  go: vocabulary({
    equals: `~Equal !~NotEqual ~Exactly ~Same !~NotSame Nil=null Len@length Empty@length=0 !NotEmpty@length=0 Zero=0
      !NotZero=0`,
    resembles: "~EqualValues !~NotEqualValues ~ElementsMatch ~JSONEq ~YAMLEq",
    includes: "Contains !NotContains Subset !NotSubset",
    matches: "~Regexp !~NotRegexp",
    near: "~InDelta ~InEpsilon ~WithinDuration",
    above: "Greater Positive=0",
    "at-least": "GreaterOrEqual",
    below: "Less Negative=0",
    "at-most": "LessOrEqual",
    truthy: "True !False Eventually !Never Condition",
    present: "NotNil",
    type: "~IsType ~Implements",
    fails:
      "Error !NoError ErrorIs !NotErrorIs ErrorAs EqualError ErrorContains Panics !NotPanics ~PanicsWithValue ~PanicsWithError",
    fail: "Fail FailNow",
  }),
  // JUnit and Mockito.
  java: vocabulary({
    equals: `~assertEquals !~assertNotEquals ~assertSame !~assertNotSame ~assertArrayEquals ~assertIterableEquals
      assertNull=null`,
    matches: "~assertLinesMatch",
    truthy: "assert assertTrue !assertFalse",
    present: "assertNotNull",
    type: "~assertInstanceOf",
    fails: "~assertThrows ~assertThrowsExactly ~expectThrows !assertDoesNotThrow",
    called: "!verifyNoInteractions !verifyZeroInteractions !verifyNoMoreInteractions",
    fail: "fail failBecauseExceptionWasNotThrown",
  }),
};

/** gotest.tools, whose `assert` and `cmp` take the result first. */
export const GOTEST_TOOLS = vocabulary({
  equals: "Equal DeepEqual Nil=null Len@length",
  includes: "Contains",
  matches: "~Regexp",
  truthy: "Assert Check",
  fails: "!NilError Error ErrorContains ErrorIs ErrorType Panics",
});

/** Methods of the subject itself: unittest.mock, pytester, pytest's ExceptionInfo, and testify's mocks. */
export const METHODS = vocabulary({
  called: `assert_called !assert_not_called assert_called_with assert_called_once_with=1 assert_any_call assert_awaited
    !assert_not_awaited assert_awaited_with assert_awaited_once_with=1 AssertCalled !AssertNotCalled AssertExpectations`,
  times: "assert_called_once=1 assert_awaited_once=1 AssertNumberOfCalls",
  "call-order": "assert_has_calls assert_has_awaits",
  matches: "fnmatch_lines fnmatch_lines_random re_match_lines re_match_lines_random !no_fnmatch_line !no_re_match_line",
  includes: "assert_outcomes@outcomes assertoutcome@outcomes",
  snapshot: "assert_match",
});

/** What a condition may call. The subject is the first argument of a function, or the owner of a method. */
export const PREDICATES = vocabulary({
  equals: "equals Equal DeepEqual deepEquals isDeepStrictEqual array_equal isEmpty@length=0",
  resembles: "equalsIgnoreCase EqualFold",
  includes: `includes contains containsAll Contains has containsKey@keys hasattr@keys startsWith@start startswith@start HasPrefix@start
    endsWith@end endswith@end HasSuffix@end`,
  matches: "~test ~MatchString ~search ~fullmatch matches",
  near: "isclose allclose",
  type: "isinstance isArray=array",
  fails: "Is As",
  called: "calledWith calledWithExactly",
});

export const MATRYER_IS = vocabulary({ equals: "Equal", truthy: "True", fails: "!NoErr", fail: "Fail" });
