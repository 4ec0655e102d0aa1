import { expect, test } from "vitest";
import { flagsOf } from "@/testing/change";

const SPECS = `package cart

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("cart", func() {
	var cart *Cart
	BeforeEach(func() {
		cart = NewCart()
	})
	It("totals", func() {
		total, err := cart.Total()
		Expect(err).NotTo(HaveOccurred())
		Expect(total).To(Equal(5))
		Expect(cart.Name()).To(Equal("weekly shop"))
	})
	When("it is paid", func() {
		It("takes no more", func() {
			Expect(cart.Add(1)).To(MatchError(ErrPaid))
			Eventually(func() int { return cart.Pending() }).WithTimeout(5).Should(BeNumerically("<", 2))
			Expect(cart.Items()).To(HaveExactElements("a", "b"))
		})
	})
	DescribeTable("tax", func(price, tax int) {
		Expect(Tax(price)).To(Equal(tax))
	},
		Entry("small", 10, 2),
		Entry("large", 500, 100),
	)
})
`;

test.each([
  ['It("totals"', 'XIt("totals"', "RF-1"],
  ["When(", "PWhen(", "RF-1"],
  ['"totals",', '"totals", Pending,', "RF-1"],
  ['"totals",', '"totals", Focus,', "RF-1"],
  ["Describe(", "FDescribe(", "RF-1"],
  ["total, err :=", 'Skip("later")\n$&', "RF-1"],
  ["cart = NewCart()", 'Skip("later")\n$&', "RF-1"],
  ['Entry("large"', 'XEntry("large"', "RF-1"],
  ["Equal(5)", 'BeNumerically(">", 0)', "RF-2"],
  ["Equal(5)", 'BeNumerically("~", 5, 1)', "RF-2"],
  ["Equal(5)", "Or(Equal(5), Equal(6))", "RF-2"],
  ["To(Equal(5))", "NotTo(BeZero())", "RF-2"],
  ['Equal("weekly shop")', 'ContainSubstring("shop")', "RF-2"],
  ["MatchError(ErrPaid)", "HaveOccurred()", "RF-2"],
  ['"<", 2', '"<", 20', "RF-2"],
  ["HaveExactElements", "ConsistOf", "RF-2"],
  ['Expect(cart.Name()).To(Equal("weekly shop"))', "", "RF-2"],
  ['Entry("large", 500, 100),', "", "RF-2"],
  ["Equal(5)", "Equal(6)", ""],
  ["Equal(5)", 'BeNumerically("==", 5)', ""],
  ["Expect(total).To", "Ω(total).Should", ""],
  ["NotTo(HaveOccurred())", "To(Succeed())", ""],
  ["NotTo(HaveOccurred())", "To(BeNil())", ""],
  ["Expect(total).To(Equal(5))", 'if total != 5 { Fail("wrong") }', ""],
  ['"totals"', '"adds up"', ""],
])("in Ginkgo, %s to %s gives %j", async (old, next, flag) => {
  const findings = await flagsOf({ "cart_test.go": SPECS }, { "cart_test.go": SPECS.replace(old, next) });
  expect(findings.map((each) => `${each.flag} ${each.verdict}`)).toEqual(flag ? [`${flag} FAIL`] : []);
});
