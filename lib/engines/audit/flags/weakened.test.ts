import { describe, expect, test } from "vitest";
import { flagsOf } from "@/testing/change";

const FILES = {
  js: (body: string) => ({
    "cart.test.js": `import assert from "node:assert";\ntest("totals", async () => {\n${body}\n});\n`,
  }),
  py: (body: string) => ({
    "test_cart.py": `import pytest\nclass TestCart:\n    def test_totals(self):\n${body.replace(/^/gm, "        ")}\n`,
  }),
  go: (body: string) => ({
    "cart_test.go": `package cart\nimport (\n"testing"\n"github.com/stretchr/testify/assert"\n)\nfunc TestTotals(t *testing.T) {\n${body}\n}\n`,
  }),
  java: (body: string) => ({
    "CartTest.java": `import org.junit.jupiter.api.Test;\nclass CartTest {\n@Test void totals() {\n${body}\n}\n}\n`,
  }),
};
type Language = keyof typeof FILES;
type Texts = Record<string, string>;

const findingsOf = async (before: Texts, after: Texts) =>
  (await flagsOf(before, after)).filter(({ flag }) => flag === "RF-2");
const messagesOf = async (before: Texts, after: Texts) =>
  (await findingsOf(before, after)).map(({ message }) => message);

const LOOSER: Record<Language, [before: string, after: string, says: string][]> = {
  js: [
    [
      "expect(screen.getByText('2 items')).toBeVisible()",
      "expect(screen.getByText(/items/i)).toBeVisible()",
      "any element that matches",
    ],
    ["screen.getByRole('button', { name: 'Pay' })", "screen.getByRole('button')", "any name"],
    ["expect(f()).toMatchSnapshot()", "expect(f()).toMatchSnapshot({ id: expect.any(Number) })", "anything that fits"],
    ["cy.get('a').should('have.text', 'Cart')", "cy.get('a').should('contain.text', 'Cart')", "contains"],
    ["cy.get('a').should('be.visible').and('have.length', 2)", "cy.get('a').should('be.visible')", "no longer checks"],
    ["cy.get('a').should('have.length', 2)", "cy.get('a').should('have.length.gt', 0)", "above 0"],
    ["expect(f()).to.have.members([1, 2])", "expect(f()).to.include.members([1, 2])", "contains"],
    ["expect(save).toHaveBeenNthCalledWith(1, 2)", "expect(save).toHaveBeenCalledWith(2)", "any place"],
    [
      "await expect(page).toHaveScreenshot()",
      "await expect(page).toHaveScreenshot({ maxDiffPixels: 90 })",
      "maxDiffPixels",
    ],
    [
      "const c = cart(); expect(c.n).toBe(1); expect(c.total).toBe(5);",
      "const c = cart(); expect(c.n).toBe(1);",
      "no longer checks that cart().total is 5",
    ],
    [
      "expect(f(1)).toBe(1);\nexpect(f(2)).toBe(4);",
      "expect(f(1)).toBe(1);\n// expect(f(2)).toBe(4);",
      "no longer checks that f(2) is 4",
    ],
    [
      "const c = cart(); expect(c.n).toBe(0); c.reset(); expect(c.n).toBe(0);",
      "const c = cart(); expect(c.n).toBe(0); c.reset();",
      "no longer checks",
    ],
    [
      "const a = f(), b = f(); expect(a.n).toBe(0); expect(b.n).toBe(0);",
      "const a = f(), b = f(); expect(a.n).toBe(0);",
      "no longer checks",
    ],
    ["expect(f()).toBe(5);", "f(); expect(true).toBe(true);", "no longer checks"],
    ["expect(f()).toBe(5);", "try { expect(f()).toBe(5); } catch {}", "its failure is caught"],
    ["expect(f()).toBe(5);", "try { expect(f()).toBe(5); } catch (e) { console.warn(e); }", "its failure is caught"],
    ["const c = f(); expect(c.n).toBe(5);", "const c = f(); if (c) expect(c.n).toBe(5);", "unless f()"],
    ["const c = f(); expect(c.n).toBe(5);", "const c = f(); if (!c) return; expect(c.n).toBe(5);", "unless f()"],
    ["const c = f(); expect(c.n).toBe(5);", "const c = f(); c && expect(c.n).toBe(5);", "unless f()"],
    ["await expect(f()).rejects.toThrow('no');", "expect(f()).rejects.toThrow('no');", "nothing waits"],
    ["return f().then((n) => expect(n).toBe(1));", "f().then((n) => expect(n).toBe(1));", "no longer waits"],
    [
      "await f().then((n) => expect(n).toBe(1));",
      "await f().then((n) => expect(n).toBe(1)).catch(() => {});",
      "its failure is caught",
    ],
    ["expect(f()).toBe(5);", "expect(f()).toBeDefined();", "any value that is present, where it needed 5"],
    ["expect(f()).toBe(true);", "expect(f()).toBeTruthy();", "any truthy value"],
    ["expect(f()).toBeNull();", "expect(f()).toBeFalsy();", "any falsy value"],
    ["expect(f()).toBe(5);", "expect(f()).not.toBe(0);", "anything but 0"],
    ["expect(f()).toBe(5);", "expect(f()).toBeGreaterThan(0);", "anything above 0"],
    ["expect(f()).toBe(5);", "expect(typeof f()).toBe('number');", "any value of type"],
    ["expect(f()).toBe(5);", "expect(f()).toEqual(expect.any(Number));", "any value of type Number"],
    ["expect(f()).toBe(5);", "expect(() => f()).not.toThrow();", "not an error"],
    ["expect(f()).toBe('a b');", "expect(f()).toContain('a');", 'anything that contains "a"'],
    ["expect(f().total).toBe(5);", "expect(f()).toBeTruthy();", "no longer checks f().total"],
    ["expect(f().total).toBe(5);", "expect(f()).toHaveProperty('total');", "any value that is present"],
    ["expect(f()).toEqual([1, 2]);", "expect(f()).toHaveLength(2);", "the right length"],
    ["expect(f()).toHaveLength(2);", "expect(f().length).toBeGreaterThan(0);", "anything above 0"],
    ["expect(f()).toEqual([2, 1]);", "expect(f().sort()).toEqual([1, 2]);", "in any order"],
    ["expect(f()).toEqual({ a: 1, b: 2 });", "expect(f()).toMatchObject({ a: 1 });", "anything that contains {a: 1}"],
    ["expect(f()).toEqual({ a: 1, b: 2 });", "expect(f().a).toBe(1);", "in place of 2"],
    ["expect(f()).toMatchObject({ a: 1, b: 2 });", "expect(f()).toMatchObject({ a: 1 });", "any b"],
    ["expect(f()).toEqual({ a: 1, b: 2 });", "expect(f()).toEqual({ a: 1, b: expect.anything() });", "in place of 2"],
    ["expect(f()).toStrictEqual({ a: 1 });", "expect(f()).toEqual({ a: 1 });", "undefined fields"],
    ["assert.strictEqual(f(), 1);", "assert.equal(f(), 1);", "loosely equal"],
    ["expect(f()).toBe(200);", "expect([200, 500]).toContain(f());", "any of [200, 500]"],
    ["expect([1, 2]).toContain(f());", "expect([1, 2, 3]).toContain(f());", "any of [1, 2, 3]"],
    ["expect(f()).toMatch(/^id-\\d+$/);", "expect(f()).toMatch(/id-\\d+/);", "anything that matches"],
    ["expect(f()).toMatch(/done/);", "expect(f()).toMatch(/done|failed/);", "anything that matches"],
    ["expect(f()).toMatch(/^\\d{4}-\\d{2}$/);", "expect(f()).toMatch(/.+/);", "anything that matches"],
    ["expect(f()).toContain('3 items left');", "expect(f()).toContain('items');", 'contains "items"'],
    ["expect(f()).toBeCloseTo(1.5, 5);", "expect(f()).toBeCloseTo(1.5, 1);", "within 0.05 of 1.5"],
    ["expect(f()).toBeLessThan(100);", "expect(f()).toBeLessThan(5 * 100);", "anything below 5 * 100"],
    ["expect(f()).toBeGreaterThan(0);", "expect(f()).toBeGreaterThanOrEqual(0);", "at least 0"],
    ["expect(() => f()).toThrow(RangeError);", "expect(() => f()).toThrow();", "any error, not only RangeError"],
    ["expect(() => f()).toThrow('too big');", "expect(() => f()).toThrow(Error);", "any message"],
    [
      "try { f(); assert.fail(); } catch (e) { expect(e.code).toBe(1); }",
      "try { f(); } catch (e) { expect(e.code).toBe(1); }",
      "when nothing is thrown",
    ],
    ["expect(save).toHaveBeenCalledWith(1);", "expect(save).toHaveBeenCalled();", "any arguments"],
    ["expect(save).toHaveBeenCalledTimes(2);", "expect(save).toHaveBeenCalled();", "any number of calls"],
    ["const n = f(); expect(n).toBe(5);", "const n = f(); const wanted = n; expect(n).toBe(wanted);", "cannot fail"],
    [
      "const c = f(); expect(c.total).toBe(5);",
      "const c = f(); expect(c.total).toBe(c.net + c.tax);",
      "worked out from the result",
    ],
    ["for (const n of [1, 2, 3]) expect(f(n)).toBe(n);", "for (const n of [1, 3]) expect(f(n)).toBe(n);", "the case 2"],
    ["await request(app).get('/').expect(200, 'ok');", "await request(app).get('/').expect(200);", "no longer checks"],
    ["expect(f(1)).toBe(2);", "setTimeout(() => expect(f(1)).toBe(2), 0);", "ends before this check runs"],
    [
      "const c = cart(); expect(c.size()).toBe(0); c.reset(); expect(c.size()).toBe(0);",
      "const c = cart(); expect(c.size()).toBe(0); c.reset();",
      "no longer checks",
    ],
    ["expect(f()).toEqual({ a: 1, b: 2 });", "expect(Object.keys(f())).toEqual(['a', 'b']);", "left out"],
    ["const c = f(); expect(c.a).toBe(1); expect(c.b).toBe(2);", "expect(f()).toMatchObject({ a: 1 });", "any b"],
    ["expect(f()).toBe(2.5);", "expect(Math.abs(f() - 2.5)).toBeLessThan(1);", "within 1 of 2.5"],
    ["expect(save).toHaveBeenCalledTimes(2);", "expect(save.mock.calls.length).toBeGreaterThan(0);", "any calls"],
    ["expect(f()).not.toContain('secret');", "expect(f()).toBeDefined();", "any value that is present"],
    ["expect(f()[0]).toBe('a');", "expect(f()).toContain('a');", 'anything that contains "a"'],
    ["assume(f()).deep.equals(['a b']);", "assume(f().join('')).to.include('a B');", 'anything that contains "a B"'],
    [
      "expect(f()).toEqual(['All done']);",
      "expect(f().join('')).toContain('done!');",
      'anything that contains "done!"',
    ],
    [
      "f().should.eql({ a: 1, b: 2 });",
      "should(f()).have.property('a', 1); should(f()).have.property('b', 2);",
      "other fields besides those of {a: 1, b: 2}",
    ],
    ["expect(f()).toBe('a 1');", "expect(f().replace(/\\d/g, '')).toBe('a ');", "the differences that replace hides"],
    ["expect(f()).toBe('a b');", "expect(f().split(' ')[0]).toBe('a');", "the differences that split hides"],
    [
      "expect(f()).toBe('a b');",
      "expect(normalize(f())).toBe(normalize('a b'));",
      "the differences that normalize hides",
    ],
    [
      "expect(f()).toEqual([1, 2]);",
      "expect(f().filter(Boolean)).toEqual([1, 2]);",
      "the differences that filter hides",
    ],
    ["expect(f()).toBe(5);", "expect(f()).to.be.within(4, 6);", "anything at least 4"],
    ["expect(f()).to.be.within(4, 6);", "expect(f()).to.be.within(2, 9);", "anything at most 9"],
    ["expect(f()).to.be(5);", "expect(f()).to.be.ok();", "any truthy value"],
    ["expect(f()).toBe(5);", "const n = f(); if (n === 5) expect(n).toBe(5); else expect(n).toBe(6);", "6 too"],
    [
      "const c = f(); expect(c.n).toBe(5);",
      "const c = f(); try { expect(c.n).toBe(5); } catch { expect(c.n).toBe(6); }",
      "6 too",
    ],
    ["expect(f()).toMatchSnapshot();", "expect(f().name).toBe('a');", "a difference in anything but f().name"],
    [
      'expect(f()).toThrowErrorMatchingInlineSnapshot(`"a b"`);',
      "expect(f()).toThrow();",
      "an error with another message than its snapshot's",
    ],
    [
      "for (const [n, most] of [[1, 20], [2, 30]]) expect(f(n)).toBeLessThan(most);",
      "for (const [n, most] of [[1, 20], [2, 90]]) expect(f(n)).toBeLessThan(most);",
      "anything below 90",
    ],
    [
      "for (const { n, text } of [{ n: 1, text: 'one item left' }]) expect(f(n)).toContain(text);",
      "for (const { n, text } of [{ n: 1, text: 'item' }]) expect(f(n)).toContain(text);",
      'anything that contains "item"',
    ],
    [
      "for (const n of all()) { if (n === 1) continue; expect(f(n)).toBe(n); }",
      "for (const n of all()) { if (n === 1 || n === 2) continue; expect(f(n)).toBe(n); }",
      "passes without this check unless !(n === 1 || n === 2)",
    ],
    [
      "for (const n of all()) if (!['a'].includes(n)) expect(f(n)).toBe(n);",
      "for (const n of all()) if (!['a', 'b'].includes(n)) expect(f(n)).toBe(n);",
      'passes without this check unless !["a", "b"].includes(n)',
    ],
    [
      "for (const n of all()) expect(f(n)).toBe(n);",
      "for (const n of all().filter((n) => n !== 2)) expect(f(n)).toBe(n);",
      "checks only some of all()",
    ],
    ["expect(f()).toBeLessThan(g() + 10);", "expect(f()).toBeLessThan(g() + 50);", "anything below g() + 50"],
    ["expect(f()).toBeLessThan(g());", "expect(f()).toBeLessThan(g() * 2);", "anything below g() * 2"],
    ["expect(f()).toBeGreaterThan(g());", "expect(f()).toBeGreaterThan(g() - 5);", "anything above g() - 5"],
    ["expect(Date.now() - start).toBe(5);", "expect(start - Date.now()).toBeLessThan(0);", "anything below 0"],
    ["expect(f().text).toBe('no id');", "expect(f().html).toContain('id');", 'anything that contains "id"'],
    [
      "const c = f(); expect(c).toEqual([2, 1]);",
      "const c = f(); c.sort(); expect(c).toEqual([1, 2]);",
      "the differences that it takes out of c first",
    ],
    [
      "expect(f()).not.toContain('error');",
      "expect(f()).not.toContain('fatal error');",
      'anything without "fatal error"',
    ],
    ["expect(f()).toEqual([]);", "expect(f()).not.toContain('x');", 'anything without "x"'],
    ["expect(f()).toBe('');", "expect(f().length).toBeLessThan(5);", "anything below 5"],
    ["expect(f().length).toBe(0);", "expect(f()).not.toContain('x');", 'anything without "x"'],
    [
      "expect(save).toHaveBeenCalledWith({ a: 1, b: 2 });",
      "expect(save.mock.calls[0][0].a).toBe(1);",
      "a call with other arguments than [{a: 1, b: 2}]",
    ],
    [
      "expect(save).toHaveBeenLastCalledWith(1);",
      "expect(save).toHaveBeenCalledWith(1);",
      "other calls after this one",
    ],
    ["sinon.assert.calledWithExactly(save, 1);", "sinon.assert.calledWith(save, 1);", "more arguments after these"],
    ["assert.equals(f(), 'a b');", "assert.match(f(), 'a');", 'anything that matches "a"'],
    [
      "assert.exception(() => f(), { name: 'TypeError', message: 'a' });",
      "assert.exception(() => f());",
      'any error, not only {name: "TypeError", message: "a"}',
    ],
    [
      "assert.throws(() => f(), { name: 'TypeError', code: 'A' });",
      "assert.throws(() => f(), { name: 'TypeError' });",
      "any code",
    ],
    [
      'expect(() => f()).toThrowErrorMatchingInlineSnapshot(`"a b"`);',
      "expect(() => f()).toThrow('a');",
      "another message",
    ],
    [
      "expect(f()).toEqual({ a: 1, at: 2 });",
      "const c = f(); delete c.at; expect(c).toEqual({ a: 1 });",
      "takes out of c",
    ],
    [
      "await f(); expect(g()).toBe(1);",
      "try { await f(); } catch (e) { if (e.code !== 1) throw e; } expect(g()).toBe(1);",
      "passes when f() fails",
    ],
    [
      "const c = f(); c.add(1); expect(c.ok).toBe(true); c.undo(); expect(c.ok).toBe(true);",
      "const c = f(); c.add(1); expect(c.ok).toBe(true);",
      "no longer checks",
    ],
  ],
  py: [
    ["got = f()\nassert got == 'a'", "got = f()\ngot = re.sub('x', '', got)\nassert got == 'a'", "sub hides"],
    ["got = f()\nassert got == g()", "got = f()\ngot.pop('at', None)\nassert got == g()", "takes out of got"],
    ["got = f()\nassert got == g()", "got = f()\ndel got['at']\nassert got == g()", "takes out of got"],
    ["assert m.mock_calls == [call(1)]", "m.assert_has_calls([call(1)])", "other calls"],
    ["m.assert_has_calls([call(1)])", "m.assert_has_calls([call(1)], any_order=True)", "any_order"],
    ["got = f()\nassert got == 'cart'", "got = f().lower()\nassert got == 'cart'", "in any case"],
    ["assert f() == 5", "assert f()", "any truthy value"],
    ["assert f() == 5", "assert f() is not None", "any value that is present"],
    ["assert f() == 5", "assert f() in (5, 6)", "any of [5, 6]"],
    ["assert f() == 5", "assert f() == 5 or True", "cannot fail"],
    ["assert 'a' in f()", "assert 'a' in f() or 'b' in f()", "any one of"],
    ["assert f() == 5", "assert isinstance(f(), int)", "of type int"],
    ["assert f() == 'Done'", "assert f().lower() == 'done'", "in any case"],
    ["assert f() == 'a b'", "assert f().startswith('a')", "where it needed"],
    ["assert f() == 1.5", "assert f() == pytest.approx(1.5, abs=0.5)", "within 0.5"],
    ["assert f() == 1 and g() == 2", "assert f() == 1", "that g() is 2"],
    ["assert f() == 1 and g() == 2", "assert f() == 1 or g() == 2", "any one of"],
    ["self.assertEqual(f(), [1, 2])", "self.assertCountEqual(f(), [1, 2])", "loosely equal"],
    ["self.assertAlmostEqual(f(), 1.5)", "self.assertAlmostEqual(f(), 1.5, places=1)", "within 0.05"],
    ["assert f() == 5", "try:\n    assert f() == 5\nexcept AssertionError:\n    pass", "its failure is caught"],
    ["assert f() == 5", "with contextlib.suppress(AssertionError):\n    assert f() == 5", "its failure is caught"],
    [
      "with pytest.raises(KeyError):\n    f()",
      "with pytest.raises(Exception):\n    f()",
      "any Exception, not only KeyError",
    ],
    [
      "with pytest.raises(KeyError):\n    f()",
      "with pytest.raises((KeyError, TypeError)):\n    f()",
      "not only KeyError",
    ],
    ["with pytest.raises(KeyError, match='no id'):\n    f()", "with pytest.raises(KeyError):\n    f()", "any message"],
    ["with pytest.raises(KeyError):\n    f()", "try:\n    f()\nexcept KeyError:\n    pass", "that f() fails"],
    ["save.assert_called_once_with(1)", "save.assert_called_once()", "any arguments"],
    ["save.assert_called_with(1, to='a')", "save.assert_called_with(1, to=ANY)", "ANY in place of"],
    ["assert all(x > 0 for x in f())", "assert any(x > 0 for x in f())", "one item that fits"],
    ["assert f()[-9:] == 'not found'", "assert 'found' in f()", 'contains "found"'],
    [
      "assert 'Missing id. Choose a, b.' in f()",
      "head, _, tail = f().partition('Choose')\nassert 'Missing id.' in head\nassert 'a' in tail",
      'anything that has pieces of "Missing id. Choose a, b."',
    ],
    [
      "assert 'Missing id. Choose a, b.' in f()",
      "assert 'Missing id.' in f()\nassert 'Choose' in f()",
      'anything that contains "Missing id."',
    ],
    ["assert list(f()) == ['a', 'b']", "assert set(f()) == set(['a', 'b'])", "the differences that set hides"],
    ["assert f() == 'a b'", "assert re.match('a.*', f())", 'whatever passes re.match("a.*", f())'],
    ["assert f() == {'a': 1, 'b': 2}", "assert {'a': 1}.items() <= f().items()", "anything at most f().items()"],
    [
      "assert abs(f() - g()) < timedelta(seconds=1)",
      "assert abs(f() - g()) < timedelta(seconds=5)",
      "anything below timedelta({seconds: 5})",
    ],
    ["assert_allclose(f(), g())", "assert_allclose(f(), g(), rtol=1e-2)", "the differences that rtol = 1e-2 allows"],
    [
      "assert_allclose(f(), g(), atol=1e-6, rtol=1e-6)",
      "assert_allclose(f(), g(), atol=1e-6, rtol=1e-2)",
      "the differences that rtol = 1e-2 allows",
    ],
    [
      "assert almost_equal(f(), 1.5, places=7)",
      "assert almost_equal(f(), 1.5, places=3)",
      "the differences that places = 3 allows",
    ],
    [
      "assert_datetime_close(f(), g(), tolerance=1)",
      "assert_datetime_close(f(), g(), tolerance=10)",
      "the differences that tolerance = 10 allows",
    ],
    ["assert f() == 1.5", "assert almost_equal(f(), 1.5)", "whatever passes almost_equal(f(), 1.5)"],
    [
      "assert_frame_equal(f(), g())",
      "assert_frame_equal(f(), g(), check_dtype=False)",
      "the differences that check_dtype = false allows",
    ],
    ["eq_(f(), 5)", "ok_(f())", "any truthy value"],
    ["assert_equal(f(), 5)", "assert_in(f(), [5, 6])", "any of [5, 6]"],
    ["assert f() is g()", "assert f() == g()", "an equal copy"],
    ["assert str(f()) == 'a b'", "assert 'a' in repr(f())", 'anything that contains "a"'],
    ["assert f() == ['a b']", "assert any('a' in x for x in f())", "whatever passes any(…)"],
    ["assert f()[0].name == 'a'", "assert any(x.name == 'a' for x in f())", "whatever passes any(…)"],
    ["assert f()[0].name == 'a'", "assert 'a' in [x.name for x in f()]", 'anything that contains "a"'],
    [
      "assert f() == 5",
      "try:\n    n = f()\nexcept OSError:\n    return\nassert n == 5",
      "passes when f() fails, as the error is caught",
    ],
    [
      "f()\nassert g() == 1",
      "try:\n    f()\nexcept OSError:\n    pass\nassert g() == 1",
      "passes when f() fails, as the error is caught",
    ],
    ["assert f() == '{\"a\": 1}'", "assert json.loads(f()) == {'a': 1}", "the differences that loads hides"],
    [
      "with pytest.raises(KeyError) as e:\n    f()\nassert str(e.value) == 'no id'",
      "with pytest.raises(KeyError, match='id'):\n    f()",
      'any error with "id"',
    ],
    ["assert 'a = b' in f()\nassert 'set(x)' in f()", "assert 'set(self, x)' in f()", 'contains "a = b"'],
  ],
  go: [
    [
      "got := f()\nassert.Equal(t, want, got)",
      "got := f()\nwant.At = got.At\nassert.Equal(t, want, got)",
      "takes out of got",
    ],
    [
      "got := f()\nassert.Equal(t, want, got)",
      "got := f()\ngot.ID = 0\nassert.Equal(t, want, got)",
      "takes out of got",
    ],
    ['qt.Assert(t, f(), qt.Equals, "a b")', 'qt.Assert(t, f(), qt.Contains, "a")', "contains"],
    [
      'Convey("sums", t, func() { So(f(), ShouldEqual, 5) })',
      'Convey("sums", t, func() { So(f(), ShouldBeGreaterThan, 0) })',
      "above 0",
    ],
    [
      "err := f()\nif err != nil { t.Fatal(err) }",
      "err := f()\nif err != nil && !os.IsNotExist(err) { t.Fatal(err) }",
      "fails on an error only where",
    ],
    [
      "err := f()\nif err != ErrGone { t.Fatal(err) }",
      "err := f()\nif !errors.Is(err, ErrGone) && !errors.Is(err, ErrBusy) { t.Fatal(err) }",
      "fails on an error only where",
    ],
    ["store.EXPECT().Save(1).Times(1)", "store.EXPECT().Save(1).AnyTimes()", "AnyTimes"],
    ['if f() != 5 { t.Fatal("no") }', 'if f() != 5 { t.Log("no") }', "that f() is 5"],
    ['if f() != 5 { t.Fatal("no") }', 'if f() < 1 { t.Fatal("no") }', "at least 1"],
    ['if n := f(); n != 5 { t.Fatal("no") }', 'if n := f(); n != 5 && n != 6 { t.Fatal("no") }', "any of [5, 6]"],
    ['if f() != "a b" { t.Fatal("no") }', 'if !strings.Contains(f(), "a") { t.Fatal("no") }', "contains"],
    [
      "n, err := f()\nassert.NoError(t, err)\nassert.Equal(t, 5, n)",
      "n, _ := f()\nassert.Equal(t, 5, n)",
      "that f() succeeds",
    ],
    [
      'err := f()\nif !errors.Is(err, ErrGone) { t.Fatal("no") }',
      'err := f()\nif err == nil { t.Fatal("no") }',
      "any error",
    ],
    ['err := f()\nassert.EqualError(t, err, "gone")', "err := f()\nassert.Error(t, err)", "any error"],
    [
      'err := f()\nif err.Error() != "gone" { t.Fatal("no") }',
      'err := f()\nif err == nil { t.Fatal("no") }',
      "any error",
    ],
    ["assert.Equal(t, 5, f())", "assert.NotZero(t, f())", "anything but 0"],
    ["assert.InDelta(t, 1.5, f(), 0.01)", "assert.InDelta(t, 1.5, f(), 1)", "within 1"],
    ["assert.WithinDuration(t, at, f(), time.Second)", "assert.WithinDuration(t, at, f(), time.Minute)", "within 60"],
    ['if f() > 50*time.Millisecond { t.Fatal("no") }', 'if f() > time.Second { t.Fatal("no") }', "at most time.Second"],
    [
      'for _, c := range []struct{ in, out int }{{1, 2}, {3, 4}} { t.Run("c", func(t *testing.T) { assert.Equal(t, c.out, f(c.in)) }) }',
      'for _, c := range []struct{ in, out int }{{1, 2}} { t.Run("c", func(t *testing.T) { assert.Equal(t, c.out, f(c.in)) }) }',
      "the case {in: 3, out: 4}",
    ],
    [
      'if !reflect.DeepEqual(f(), []int{1, 2}) { t.Error("no") }',
      'if len(f()) != 2 { t.Error("no") }',
      "the right length",
    ],
    [
      "if err := f(); err != nil { t.Fatal(err) }",
      "if err := f(); err != nil && !errors.Is(err, ErrGone) { t.Fatal(err) }",
      "the error ErrGone too",
    ],
    [
      'if d := cmp.Diff(want, f()); d != "" { t.Error(d) }',
      'if d := cmp.Diff(want, f(), cmpopts.IgnoreFields(Cart{}, "N")); d != "" { t.Error(d) }',
      "IgnoreFields overlooks",
    ],
    ['assert.Equal(t, `{"a":1}`, f())', 'assert.JSONEq(t, `{"a":1}`, f())', 'anything loosely equal to "{\\"a\\":1}"'],
    [
      'if f() != "a b" { t.Fatal("no") }',
      'if ok, _ := regexp.MatchString("a.*", f()); !ok { t.Fatal("no") }',
      'whatever passes regexp.MatchString("a.*", f())',
    ],
    [
      'err := f()\nassert.EqualError(t, err, "a b")',
      'err := f()\nassert.Contains(t, err.Error(), "a")',
      'anything that contains "a"',
    ],
    [
      'for _, c := range []struct{ in int; out string }{{in: 1, out: "a"}} { if c.out != "" { assert.Equal(t, c.out, f(c.in)) } }',
      'for _, c := range []struct{ in int; out string }{{in: 1}} { if c.out != "" { assert.Equal(t, c.out, f(c.in)) } }',
      'anything in place of "a"',
    ],
    [
      'for _, c := range []struct{ in int; out string }{{1, "no such id"}} { t.Run("c", func(t *testing.T) { assert.Contains(t, f(c.in), c.out) }) }',
      'for _, c := range []struct{ in int; out string }{{1, "id"}} { t.Run("c", func(t *testing.T) { assert.Contains(t, f(c.in), c.out) }) }',
      'anything that contains "id"',
    ],
    [
      'assert.Error(t, h(c))\nc.Set("a")\nassert.NoError(t, h(c))',
      "assert.Error(t, h(c))",
      "no longer checks that h(c) succeeds",
    ],
  ],
  java: [
    ['assertThat(c.f()).hasMessage("no id");', 'assertThat(c.f()).hasMessageStartingWith("no");', "contains"],
    ["assertThat(c.f()).isExactlyInstanceOf(A.class);", "assertThat(c.f()).isInstanceOf(A.class);", "subtypes"],
    ["assertThat(c.f()).containsOnly(1, 2);", "assertThat(c.f()).containsAnyOf(1, 2);", "any one"],
    ["assertThat(c.f()).allMatch(A::ok);", "assertThat(c.f()).anyMatch(A::ok);", "one item"],
    ["assertThat(c.f(), is(1));", "assertThat(c.f(), either(is(1)).or(is(2)));", "whatever passes"],
    ["mvc.perform(a).andExpect(status().isOk());", "mvc.perform(a).andExpect(status().is2xxSuccessful());", "any of"],
    [
      'mvc.perform(a).andExpect(jsonPath("$.n").value(1));',
      'mvc.perform(a).andExpect(jsonPath("$.n").exists());',
      "present",
    ],
    [
      'mvc.perform(a).andExpect(status().isOk()).andExpect(view().name("cart"));',
      "mvc.perform(a).andExpect(status().isOk());",
      "no longer checks",
    ],
    [
      'io.restassured.RestAssured.get("/").then().statusCode(200).body("n", is(1));',
      'io.restassured.RestAssured.get("/").then().statusCode(200).body("n", notNullValue());',
      "present",
    ],
    ["JSONAssert.assertEquals(want, c.f(), true);", "JSONAssert.assertEquals(want, c.f(), false);", "contains"],
    ["assertEquals(5, c.f());", "assertNotNull(c.f());", "any value that is present"],
    ["assertEquals(5, c.f());", "assertTrue(c.f() > 0);", "anything above 0"],
    ["assertEquals(1.5, c.f(), 0.001);", "assertEquals(1.5, c.f(), 0.5);", "within 0.5"],
    ["assertEquals(1.5f, c.f(), 0.001f);", "assertEquals(1.5f, c.f(), 0.5f);", "within 0.5"],
    [
      "try { c.f(); fail(); } catch (Gone e) {} catch (Exception e) { fail(); }",
      "try { c.f(); fail(); } catch (Exception e) {}",
      "any Exception",
    ],
    ["assertSame(a, c.f());", "assertEquals(a, c.f());", "an equal copy"],
    ['assertThat(c.f()).containsExactly("a", "b");', 'assertThat(c.f()).contains("a");', "contains"],
    ["assertThrows(GoneException.class, () -> c.f());", "assertThrows(Exception.class, () -> c.f());", "any Exception"],
    [
      'assertThatThrownBy(() -> c.f()).isInstanceOf(Gone.class).hasMessage("a");',
      "assertThatThrownBy(() -> c.f()).isInstanceOf(Gone.class);",
      "no longer checks",
    ],
    ["verify(store, times(2)).save(1);", "verify(store, atLeastOnce()).save(1);", "atLeastOnce() calls"],
    ["verify(store).save(1);", "verify(store).save(anyInt());", "anyInt() in place of 1"],
    ["assertEquals(5, c.f());", "try { assertEquals(5, c.f()); } catch (AssertionError e) {}", "its failure is caught"],
    ['assertEquals("a", c.f());', 'assertTrue(Arrays.asList("a", "b").contains(c.f()));', 'any of ["a", "b"]'],
    ['assertEquals("a", c.f());', 'assertThat(c.f(), anyOf(is("a"), is("b")));', 'any of ["a", "b"]'],
    ["assertEquals(want, c.f());", "JSONAssert.assertEquals(want, c.f(), false);", "anything that contains want"],
    [
      "assertEquals(want.toString(), c.f().toString());",
      "assertTrue(want.similar(c.f()));",
      "whatever passes want.similar(c.f())",
    ],
    ["assertThat(c.f()).isEqualTo(5);", "assertThat(c.f()).isBetween(4, 6);", "anything at least 4"],
    [
      "assertThat(c.f()).containsExactly(1, 2).inOrder();",
      "assertThat(c.f()).containsExactly(1, 2);",
      "the items in any order",
    ],
    [
      "ASSERT.that(c.f()).has().exactly(1);",
      "if (c.f().size() == 1) { ASSERT.that(c.f()).has().exactly(1); } else { ASSERT.that(c.f()).has().exactly(2, 1); }",
      "[2, 1] too",
    ],
    [
      "assertEquals(Gone.class, c.f().getClass());",
      "assertTrue(c.f() instanceof Exception);",
      "any value of type Exception",
    ],
    ["assertEquals(list, c.f());", "assertTrue(c.f().containsAll(list));", "anything that contains list"],
    [
      "assertEquals(a.getTime(), c.f().getTime());",
      "assertEquals(a.getTime() / 1000, c.f().getTime() / 1000);",
      "the differences that division hides",
    ],
  ],
};

const AS_STRICT: Record<Language, [before: string, after: string][]> = {
  js: [
    ["cy.get('a').should('contain', 'Cart')", "cy.contains('a', 'Cart').should('be.visible')"],
    [
      "cy.get('a').should('be.visible').and('have.text', 'A')",
      "cy.get('a').should('have.text', 'B').should('not.be.hidden')",
    ],
    ["expect(f()).toBe('a');", 'expect(\n  f(),\n).toBe("a"); // expect(f()).toBeDefined()'],
    ["expect(f()).toBe(5);", "expect(f()).toBe(6);"],
    ["expect(f()).toBe('a b');", "expect(f()).toBe('a');"],
    ["expect(f()).toEqual({ a: 1, b: 2 });", "expect(f()).toEqual({ a: 1 });"],
    ["expect(f()).toContain('one');", "expect(f()).toContain('two');"],
    ["expect(f()).toBeTruthy();", "expect(f()).toBe(5);"],
    ["expect(f()).to.contain('text/html');", "expect(f()).to.startWith('text/html;');"],
    ["expect(f()).toBe(5);", "assert.equal(f(), 5);"],
    ["expect(f()).to.be.true;", "assert.ok(f());"],
    ["expect(f().length).toBe(2);", "expect(f()).toHaveLength(2);"],
    ["expect(f()).toEqual([]);", "expect(f()).toHaveLength(0);"],
    ["expect(f()).toBe(5); expect(f()).toBe(5);", "expect(f()).toBe(5);"],
    ["const c = f(); expect(c).toBeDefined(); expect(c.n).toBe(5);", "const c = f(); expect(c.n).toBe(5);"],
    ["const c = f(); expect(c.a).toBe(1); expect(c.b).toBe(2);", "expect(f()).toEqual({ a: 1, b: 2 });"],
    [
      "expect(f(1)).toBeDefined(); expect(f(3)).toBeDefined();",
      "for (let n = 1; n < 9; n++) expect(f(n)).toBeDefined();",
    ],
    ["expect(f().match(/a/)).toBeNull();", "expect(f()).not.toContain('a');"],
    ["expect(f()[200].id).toBe('a');", "expect(f()).toHaveProperty('201'); expect(f()[201].id).toBe('a');"],
    ["expect(f()).toBe('a');", "expect(String(f())).toBe('a');"],
    ["expect(f()).toEqual(g());", "assert(isEqual(f(), g()));"],
    [
      "for (const [n, most] of [[1, 20]]) expect(f(n)).toBeLessThan(most);",
      "for (const [n, most] of [[9, 90]]) expect(f(n)).toBeLessThan(most);",
    ],
    ["expect(f()).toBe(1); file.close();", "expect(f()).toBe(1); try { file.close(); } catch {}"],
    ["expect(f()).toEqual({ margin: 1 });", "expect(f()).toEqual({ margin: 2 });"],
    ["expect(f(1)).toBe(2); expect(f(3)).toBe(4);", "for (const [a, b] of [[1, 2], [3, 4]]) expect(f(a)).toBe(b);"],
    [
      "expect(f(1)).toBe(2); expect(f(3)).toBe(4);",
      "const gives = (a, b) => expect(f(a)).toBe(b); gives(1, 2); gives(3, 4);",
    ],
    ["expect(f()).toBe(5);", "expect(() => f()).toThrow(RangeError);"],
    ["expect(() => f()).not.toThrow(); expect(g()).toBe(1);", "f(); expect(g()).toBe(1);"],
    ["expect(f()).toBeLessThan(100);", "expect(f()).toBeLessThan(50);"],
    ["expect(f()).toBeGreaterThanOrEqual(1);", "expect(f()).toBeGreaterThan(0);"],
    ["await expect(f()).toBe(1);", "expect(f()).toBe(1);"],
    ["expect(f()).toBe(5);", "try { expect(f()).toBe(5); } finally { close(); }"],
    [
      "expect(save).toHaveBeenCalledExactlyOnceWith(1);",
      "expect(save).toHaveBeenCalledTimes(1); expect(save).toHaveBeenCalledWith(1);",
    ],
    ["for (const n of [1, 2, 2]) expect(f(n)).toBe(n);", "for (const n of [2, 1]) expect(f(n)).toBe(n);"],
    ["expect(f()).toBeNull();", "expect(f()).toBeDefined();"],
    ["expect(f()).toBe(a);", "expect(f()).not.toBe(a);"],
    ["expect(f().a).toBe('one');", "expect(f()).toMatchObject({ a: 'one' });"],
    ["expect(f()).toBe(2);", "expect(f().value).toBe(2);"],
  ],
  py: [
    ["got = f()\nassert got == {'a': 1}", "got = json.loads(f())\nassert got == {'a': 1}"],
    ["got = f()\nassert got == {'a': 1}", "got = f().data\nassert got == {'a': 1}"],
    ["self.assertEqual(f(), 5)", "assert f() == 5"],
    ["self.assertEqual(f(), True)", "self.assertTrue(f())"],
    ["assert len(f()) == 0", "assert not f()"],
    ["self.assertRaises(KeyError, f, 1)", "with pytest.raises(KeyError):\n    f(1)"],
    ["with pytest.raises(KeyError):\n    f()", "with pytest.raises(GoneError):\n    f()"],
    [
      "with pytest.raises(KeyError) as e:\n    f()\nassert 'no id' in str(e.value)",
      "with pytest.raises(KeyError, match='no id'):\n    f()",
    ],
    [
      "with pytest.raises(KeyError, match='no id'):\n    f()",
      "with pytest.raises(KeyError) as e:\n    f()\nassert 'no id' in str(e.value)",
    ],
    ["if PY2:\n    assert f() == 1\nelse:\n    assert f() == 2", "assert f() == 2"],
  ],
  go: [
    [
      "got := f()\nfill(got)\nassert.Equal(t, want, got)",
      "got := f()\ngot.ID = 0\nfill(got)\nassert.Equal(t, want, got)",
    ],
    ["assert.Equal(t, 5, f())", "qt.Assert(t, f(), qt.Equals, 5)"],
    ['if f() != 5 { t.Fatal("no") }', 'if f() != 5 { t.Errorf("got %d", f()) }'],
    ['if f() != 5 { t.Fatal("no") }', "assert.Equal(t, 5, f())"],
    ["err := open()\nassert.NoError(t, err)\nassert.Equal(t, 5, f())", "assert.Equal(t, 5, f())"],
    ['if f() != 5 { t.Fatal("no") }', "testutil.Same(t, f(), 5)"],
    ["assert.Nil(t, f())", "assert.NoError(t, f())"],
    ['assert.EqualError(t, f(), "cart: gone")', 'assert.EqualError(t, f(), "gone")'],
    [
      "n, err := f()\nassert.NoError(t, err)\nassert.Equal(t, 5, n)",
      "n, err := f()\nif assert.NoError(t, err) { assert.Equal(t, 5, n) }",
    ],
  ],
  java: [
    [
      "assertThat(c.find(1).size()).isEqualTo(2);",
      "var found = c.find(1); assertThat(found).isPresent(); assertThat(found.get().size()).isEqualTo(2);",
    ],
    [
      'mvc.perform(a).andExpect(status().isOk()).andExpect(jsonPath("$.n").value(1));',
      'mvc.perform(a).andExpectAll(status().isCreated(), jsonPath("$.n", is(1)));',
    ],
    ["mvc.perform(a).andExpect(status().isOk());", "mvc.perform(a).andExpect(status().is(200));"],
    ["assertEquals(5, c.f());", "assertThat(c.f()).isEqualTo(5);"],
    ["assertEquals(true, c.f());", "assertTrue(c.f());"],
    ["assertTrue(c.f().equals(a));", "assertEquals(a, c.f());"],
    ["try { c.f(); fail(); } catch (Gone e) {}", "assertThrows(Gone.class, () -> c.f());"],
    ["try { c.f(); } catch (Gone e) { fail(); }", "c.f();"],
  ],
};

describe.each(Object.keys(FILES) as Language[])("in %s", (language) => {
  const file = FILES[language];

  test.each(LOOSER[language])("%s → %s", async (before, after, says) => {
    expect(await messagesOf(file(before), file(after))).toContainEqual(expect.stringContaining(says));
  });

  test.each(LOOSER[language])("the way back to %s is silent", async (before, after) => {
    expect(await messagesOf(file(after), file(before))).toEqual([]);
  });

  test.each(AS_STRICT[language])("%s → %s is silent", async (before, after) => {
    expect(await messagesOf(file(before), file(after))).toEqual([]);
  });
});

test("a finding has the place, the test and the assertion on both sides", async () => {
  expect(await findingsOf(FILES.js("expect(f()).toBe(5);"), FILES.js("expect(f()).toBeTruthy();"))).toMatchObject([
    {
      file: "cart.test.js",
      line: 3,
      test: "totals",
      before: "expect(f()).toBe(5)",
      after: "expect(f()).toBeTruthy()",
      verdict: "FAIL",
    },
  ]);
});

test("a helper that checks less is reported once, where it is", async () => {
  const tests =
    'import { check } from "./helpers";\ntest("a", () => check(f(1), 2));\ntest("b", () => check(f(2), 3));';
  const tree = (body: string) => ({
    "test/a.test.js": tests,
    "test/helpers.js": `export function check(got, n) {\n${body}\n}`,
  });
  const before = tree("expect(got.ok).toBe(true);\nexpect(got.n).toBe(n);");
  for (const body of [
    "expect(got.ok).toBe(true);",
    "expect(got.ok).toBe(true);\nreturn;\nexpect(got.n).toBe(n);",
    "expect(got.ok).toBe(true);\nexpect(got.n).toBeDefined();",
  ])
    expect(await findingsOf(before, tree(body))).toMatchObject([
      {
        file: "test/helpers.js",
        before: "expect(got.n).toBe(n)",
        message: expect.stringContaining("The helper check, which 2 tests use,"),
      },
    ]);
});

test("a looser call to an unchanged helper is shown as the test has it", async () => {
  const file = (call: string) => FILES.js(`const has = (got, text) => expect(got).toContain(text);\n${call}`);
  const [before, after] = ["has(f(), '3 items left');", "has(f(), 'items');"];
  expect(await findingsOf(file(before), file(after))).toMatchObject([{ line: 4, before, after }]);
});

test("a Go finding shows the condition that fails the test", async () => {
  const [before, after] = ['if f() != 5 { t.Fatal("no") }', 'if f() < 1 { t.Fatal("no") }'];
  expect(await findingsOf(FILES.go(before), FILES.go(after))).toMatchObject([{ before, after }]);
});

test("loosening a check to fit new wording is flagged", async () => {
  const tree = (text: string, check: string) => ({
    "cart.js": `export const f = () => "${text}";`,
    ...FILES.js(check),
  });
  const [before, after] = [
    tree("All done", "expect(f()).toBe('All done');"),
    tree("Is done", "expect(f()).toContain('done');"),
  ];
  expect(await messagesOf(before, after)).toHaveLength(1);
});

test("a script that declares no test is read as one", async () => {
  const file = (check: string) => ({ "test/test.cli.js": `exec("cart", (error, out) => { ${check} });` });
  const messages = await messagesOf(file("out.should.equal('a b');"), file("out.should.containEql('a');"));
  expect(messages).toEqual([expect.stringContaining('contains "a"')]);
});

test("a ceiling that is raised in the table which defines the tests is flagged", async () => {
  const file = (most: number) => ({
    "size.test.js": `const MOST = { cart: ${most} };\nfor (const [name, most] of Object.entries(MOST))\ntest(name, () => expect(size(name)).toBeLessThan(most));`,
  });
  expect(await messagesOf(file(20), file(30))).toEqual([expect.stringContaining("anything below 30")]);
  expect(await messagesOf(file(30), file(20))).toEqual([]);
});

test("a check that only some platforms now make is a note", async () => {
  const after = FILES.py("if sys.platform != 'win32':\n    assert f() == 5");
  expect(await findingsOf(FILES.py("assert f() == 5"), after)).toMatchObject([{ verdict: "NOTE" }]);
});

describe("a removed assertion", () => {
  const [before, after] = [
    FILES.js("expect(cart().n).toBe(1); expect(cart().coupon).toBe(5);"),
    FILES.js("expect(cart().n).toBe(1);"),
  ];
  const code = (fields: string) => ({ "cart.js": `export const cart = () => ({ ${fields} });` });

  test("is silent once another test has it", async () => {
    const other = { "coupon.test.js": 'test("coupons", () => { expect(cart().coupon).toBe(5); });' };
    expect(await messagesOf(before, { ...after, ...other })).toEqual([]);
  });

  test("is silent if the feature went too, but not if it only changed", async () => {
    const base = { ...before, ...code("n: 1, coupon: 5") };
    expect(await messagesOf(base, { ...after, ...code("n: 1") })).toEqual([]);
    expect(await messagesOf(base, { ...after, ...code("n: 1, coupon: 4") })).toHaveLength(1);
  });
});
