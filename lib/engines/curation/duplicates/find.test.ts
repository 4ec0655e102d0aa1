import { describe, expect, it } from "vitest";
import { aFeature, anOrphan, aTest, aTwin, candidatesOf, filed, ONE, scanOf, TWO } from "@/testing/builders";

const U = "http://localhost:8080/parcels";
const pair = async (a, b) => (await candidatesOf(aFeature(ONE, [aTest("a", a), aTest("b", b)]))).length === 1;
const sameOperation = (a, b) => pair({ commands: [a].flat() }, { commands: [b].flat() });
async function sameOutcome(a, b) {
  const commands = [`curl -o body.json ${U}`];
  const found = await pair({ commands, expected: a }, { commands, expected: b });
  expect(await pair({ commands, expected: b }, { commands, expected: a })).toBe(found);
  return found;
}

describe("operations", () => {
  it.each([
    ["quoting", `curl '${U}?a=1' -H "Accept: x"`, `curl "${U}?a=1" -H 'Accept: x'`],
    ["escaped quotes", `curl ${U} -d '{"a":"b"}'`, `curl ${U} -d "{\\"a\\":\\"b\\"}"`],
    ["flag order", `curl -sS -X PUT -H 'A: 1' -H 'B: 2' ${U}`, `curl ${U} -H 'B: 2' -H 'A: 1' -X PUT -Ss`],
    ["long flags", `curl -s -XPOST -d a=1 ${U}`, `curl --silent --request POST --data-raw a=1 --url ${U}`],
    ["an implied method", `curl -d a=1 ${U}`, `curl -X POST -d a=1 ${U}`],
    ["scratch files", `curl -o /tmp/a.json ${U} > s.txt`, `curl -o out.txt ${U} > status`],
    ["a discarded body", `curl -o /dev/null -w '%{http_code}' ${U}`, `curl -o b.json -w '%{http_code}\\n' ${U}`],
    ["files read later", [`curl -o a.json ${U}`, "jq .id a.json"], [`curl -o b.json ${U}`, "jq '.id' b.json"]],
    ["a prepared body", ["echo {} > a.json", `curl -d @a.json ${U}`], ["echo {} > b.json", `curl -d @b.json ${U}`]],
    ["idempotency keys", `curl -H 'Idempotency-Key: k1' ${U}`, `curl -H "idempotency-key: $(uuidgen)" ${U}`],
    ["a key in the body", `curl -d '{"idempotency_key":"x"}' ${U}`, `curl -d '{"idempotency_key":"y"}' ${U}`],
    ["parameter order", `curl '${U}?a=1&b=2'`, `curl '${U}?b=2&a=1'`],
    ["form field order", `curl -d 'a=1&b=2' ${U}`, `curl -d 'b=2&a=1' ${U}`],
    ["JSON layout", `curl -d '{"a":1,"b":[2]}' ${U}`, `curl -d '{ "b": [2], "a": 1 }' ${U}`],
    ["continued lines", `curl -s \\\n  ${U}`, `curl -s ${U}`],
    ["captured variables", [`A=$(curl ${U})`, `curl ${U}/$A`], [`ID=$(curl ${U})`, `curl "${U}/\${ID}"`]],
    ["a quoted capture", `A=$(curl -s -X PUT ${U} | jq .id)`, `A="$(curl -X PUT -s "${U}" | jq '.id')"`],
    ["another program's switches", "pytest -x -q tests/a.py", "pytest -q -x tests/a.py"],
    ["another program's options", "tool sync --to=a --dry-run", "tool sync --dry-run --to a"],
    ["an unknown curl flag", `curl --http2 -s -o a.json ${U}`, `curl -o b.json -s --http2 ${U}`],
    ["starting the service", `curl ${U}`, ["npm start &", "sleep 3", `curl ${U}`]],
  ])("ignore %s", async (_, a, b) => expect(await sameOperation(a, b)).toBe(true));

  it.each([
    ["method", `curl -X PUT ${U}`, `curl -X PATCH ${U}`],
    ["method, by -G", `curl -d a=1 ${U}`, `curl -G -d a=1 ${U}`],
    ["path", `curl ${U}/1`, `curl ${U}/2`],
    ["trailing slash", `curl ${U}`, `curl ${U}/`],
    ["port", "curl http://localhost:1", "curl http://localhost:2"],
    ["parameter", `curl '${U}?size=10'`, `curl '${U}?size=100'`],
    ["order of a repeated parameter", `curl '${U}?s=a&s=b'`, `curl '${U}?s=b&s=a'`],
    ["body", `curl -d '{"n":""}' ${U}`, `curl -d '{"n":" "}' ${U}`],
    ["type in the body", `curl -d '{"n":1}' ${U}`, `curl -d '{"n":"1"}' ${U}`],
    ["long number", `curl -d '[9007199254740993]' ${U}`, `curl -d '[9007199254740992]' ${U}`],
    ["here-document", `curl -d @- ${U} <<EOF\n{"n":1}\nEOF`, `curl -d @- ${U} <<EOF\n{"n":"1"}\nEOF`],
    ["fixture", `curl -d @good.json ${U}`, `curl -d @bad.json ${U}`],
    ["token", `curl -H 'Authorization: Bearer a' ${U}`, `curl -H 'Authorization: Bearer b' ${U}`],
    ["token variable", `curl -H "X-Api-Key: $ADMIN" ${U}`, `curl -H "X-Api-Key: $GUEST" ${U}`],
    ["user", `curl -u a:x ${U}`, `curl -u b:x ${U}`],
    ["cookie file", `curl -b admin.txt ${U}`, `curl -b guest.txt ${U}`],
    ["lack of a credential", `curl -u a:x ${U}`, `curl ${U}`],
    ["lack of a key", `curl -H 'Idempotency-Key: k' ${U}`, `curl ${U}`],
    ["expansion", `curl -d "$A" ${U}`, `curl -d '$A' ${U}`],
    ["quoted capture", `A="$(curl -d "a b" ${U})"`, `A="$(curl -d "a c" ${U})"`],
    ["environment", "MODE=a tool run", "MODE=b tool run"],
    ["number of requests", [`curl ${U}`, `curl ${U}`], `curl ${U}`],
    ["order of requests", [`curl ${U}/a`, `curl ${U}/b`], [`curl ${U}/b`, `curl ${U}/a`]],
    [
      "reuse of a key",
      ["k", "k"].map((k) => `curl -H 'Idempotency-Key: ${k}' ${U}`),
      ["k", "l"].map((k) => `curl -H 'Idempotency-Key: ${k}' ${U}`),
    ],
    ["parameter named like the file", `curl -o a.csv '${U}?f[]=a.csv'`, `curl -o a.pdf '${U}?f[]=a.pdf'`],
    ["kind of upload", ["echo x > a.png", `curl -F f=@a.png ${U}`], ["echo x > a.exe", `curl -F f=@a.exe ${U}`]],
    ["file that a program finds", ["echo A=1 > .env", "tool run"], ["echo A=1 > .env.local", "tool run"]],
    ["output format", "tool export -o a.csv", "tool export -o a.pdf"],
    ["pairing of flag and value", "tool --from a --to b", "tool --from b --to a"],
    ["operand order", "cp a b", "cp b a"],
    ["service", ["app --strict &", `curl ${U}`], ["app --lax &", `curl ${U}`]],
  ])("differ by %s", async (_, a, b) => expect(await sameOperation(a, b)).toBe(false));
});

describe("outcomes", () => {
  it.each([
    ["HTTP status is 200.", "Returns 200 OK"],
    ["HTTP status is 204 (No Content).", "The server responds with 204."],
    ["HTTP 200.", "HTTP status is 200 and body.json has a 'total' field."],
    [
      "Status is 200 and body.json parses as a JSON array of at most 20 parcel objects.",
      "Returns 200 with a list of no more than 20 parcels.",
    ],
    ["HTTP 404 and error.code equals 'gone'.", 'Responds 404; the error code is "gone".'],
    [
      "HTTP 400 and error.code is 'bad'.",
      "The request is rejected with 400, error.code equal to `bad`, and error.message is non-empty.",
    ],
    ["HTTP 200 and a JSON object containing a 'count' field.", "Status 200; the body has count and total fields."],
    ["HTTP 200 and an empty list.", "Status is 200 and the body is []."],
    ["HTTP 200 with exactly three parcels.", "Returns 200 and 3 parcels."],
    ["Exit code is 0.", "The command exits with status 0 and prints 'done'."],
    ["HTTP 200 and total is 1,000.", "HTTP 200 and total equals 1000."],
    ["HTTP 200; the body does not contain password.", "Status 200 and password is absent."],
    ["HTTP 201, name is 'A' and size is 2.", "size equals 2, name equals 'A', and the status is 201."],
    [
      "The first request returns 201 and the second 409.",
      "First call gives 201; second gives 409 Conflict with error.code 'dup'.",
    ],
    ["HTTP 200 and the Content-Type header is text/csv.", "Returns 200 with Content-Type: text/csv."],
    ["HTTP 200 and limit is 100.", "HTTP 200, returns 100 parcels, and limit is 100."],
    ["HTTP 200 and the body is valid JSON.", "HTTP 200 and the body is a JSON array."],
    ["HTTP 204 with no body.", "HTTP 204 and the response body is empty."],
    ["A JSON array of at most 20 parcels.", "A JSON array whose length is <= 20."],
    ["HTTP 410 and a JSON error object whose error.code is 'gone'.", "HTTP 410, error.code is 'gone' and id is 4."],
    ["HTTP 200, size is 2 and id is 4.", "HTTP 200 and the body saved to body.json reports size 2."],
    ["HTTP 422, indicating that a weight is required.", "HTTP 422, confirming the validator does not let it through."],
    ["HTTP 200 and size is 2.", "HTTP 200, the parcel's size is 2, and it has a label."],
    ["HTTP 200 and an id field.", "HTTP 200 and a non-empty id field."],
    ["HTTP 201 and the created parcel has size 2.", "201 Created; the parcel has size 2 and a label."],
    ["HTTP 400 and an error field.", "HTTP 400 and error.code is 'bad'."],
    ["HTTP 200 and size is 2.", "HTTP 200 and size remains 2."],
    ["HTTP 200 and id is an integer.", "HTTP 200 and id is a positive integer."],
    ["HTTP 401.", "The request fails with 401 Unauthorized."],
  ])("match: %s | %s", async (a, b) => expect(await sameOutcome(a, b)).toBe(true));

  it.each([
    ["HTTP 200.", "HTTP 201."],
    ["HTTP 200.", "HTTP 200 or 204."],
    ["HTTP 200.", "HTTP status is not 200."],
    ["HTTP 200.", "HTTP 404 and the body mentions 200."],
    ["HTTP 200 and a 'count' field.", "HTTP 200 and an 'updated' field."],
    ["HTTP 200 and a status field.", "HTTP 200 and a code field."],
    ["At most 50 parcels.", "At most 500 parcels."],
    ["At most 50 parcels.", "At least 50 parcels."],
    ["At most 50 parcels.", "Exactly 50 parcels."],
    ["total is 1,000.", "total is 1,000,000."],
    ["balance is 5.", "balance is -5."],
    ["error.code is 'a'.", "error.code is 'b'."],
    ["state is 'Open'.", "state is 'open'."],
    ["a is 1 and b is 2.", "a is 2 and b is 1."],
    ["active is true, locked is false.", "active is false, locked is true."],
    ["count is 3.", "total is 3 and count is present."],
    ["The body contains token.", "The body does not contain token."],
    ["parcels is empty.", "parcels is non-empty."],
    ["deleted_at is set.", "deleted_at is null."],
    ["HTTP 200 with no errors.", "HTTP 200 with no validation errors."],
    ["Sorted by name ascending.", "Sorted by name descending."],
    ["Sorted by name, then date.", "Sorted by date, then name."],
    ["state moves from draft to live.", "state moves from live to draft."],
    ["The ids are [1, 2, 3].", "The ids are [3, 2, 1]."],
    ["First returns 201, second returns 409.", "First returns 409, second returns 201."],
    ["It has exactly the fields id, name.", "It has the fields id, name, email."],
    ["Exits with 0.", "Exits with 1 and 0 rows."],
    ["HTTP 200 and a JSON object.", "HTTP 200 and a JSON array."],
    ["The request succeeds.", "The request fails."],
    ["HTTP 200 and state is accepted.", "HTTP 200 and state is rejected."],
    ["HTTP 200 and the payment is accepted.", "HTTP 200 and the payment is refused."],
    ["HTTP 200 and body.json contains accepted.", "HTTP 200 and body.json contains rejected."],
    ["HTTP 200 and the body contains items.", "HTTP 200 and the body contains records."],
    ["HTTP 200 and code is 7.", "HTTP 200 and value is 7."],
    ["HTTP 200 with 3 parcels.", "HTTP 200 with 5 parcels and 3 labels."],
    ["HTTP 200 and id is a string.", "HTTP 200 and id is a number."],
    ["HTTP 200 and data is an object.", "HTTP 200 and data is a string."],
    ["HTTP 200 and grade is A.", "HTTP 200 and grade is B."],
    ["HTTP 200 and the token is valid.", "HTTP 200 and the token is expired."],
    ["HTTP 200 and valid is true.", "HTTP 200 and active is true."],
    ["HTTP 200 and the body is JSON.", "HTTP 200 and the body is XML."],
    ["HTTP 200 and state is delivered.", "HTTP 200 and state is partly delivered."],
    ["HTTP 200 and an id field.", "HTTP 200 and a sender id field."],
    ["HTTP 200 and name is 'A'.", "HTTP 200 and the sender's name is 'A'."],
    ["fee is 2.", "fee is 2 times the weight."],
    ["fee is 2.", "fee is 2 plus postage."],
    ["HTTP 200 and the body is empty.", "HTTP 200 and the body is an empty array."],
    ["HTTP 200, confirming that it is sealed.", "HTTP 200, confirming that it is open."],
    ["HTTP 409, confirming that size is 2.", "HTTP 409, confirming that size is 3."],
    ["HTTP 200 and status is 'late'.", "HTTP 200 and the courier status is 'late'."],
    ["label is 'A'.", "label starts with 'A'."],
    ["label is 'A'.", "label contains 'A'."],
    ["state is 'open'.", "state changes from 'open' to 'sealed'."],
    ["size is 2.", "size grows by 2."],
    ["size is 2.", "size is 2 higher than before."],
    ["error is 'bad'.", "error.code is 'bad'."],
    ["The body has the token.", "The body has everything but the token."],
    ["The body has a token field.", "The token field is redacted."],
    ["The token is missing.", "The token is not missing."],
    ["The parcel is removed.", "The parcel is not removed."],
    ["Answers within 2 seconds.", "Answers within 2 minutes."],
  ])("differ: %s | %s", async (a, b) => expect(await sameOutcome(a, b)).toBe(false));
});

describe("groups", () => {
  it("are one candidate, kept under the first id in code-point order", async () => {
    const files = aFeature(ONE, [aTwin("a2"), aTwin("a10"), aTwin("a-z")]);
    expect(await candidatesOf(files)).toEqual(["proposed dedup a10+a2 > a-z"]);
  });

  it("keep the lower feature of two equal ids", async () => {
    const scan = await scanOf({ ...aFeature(TWO, [aTwin("a"), aTest("x")]), ...aFeature(ONE, [aTwin("a")]) });
    expect(scan.candidates).toMatchObject([{ keep: { feature: ONE }, retire: [{ feature: TWO }] }]);
  });

  it("do not chain two different checks through a vague test", async () => {
    const [b, c] = ["count", "total"].map((field) => ({ expected: `HTTP 200 and a '${field}' field.` }));
    const files = aFeature(ONE, [aTwin("a"), aTwin("b", b), aTwin("c", c)]);
    expect(await candidatesOf(files)).toEqual(["proposed dedup b > a"]);
  });

  it("leave orphans out", async () => {
    const files = aFeature(ONE, [anOrphan("a", { commands: aTwin("a").commands }), aTwin("b")]);
    expect(await candidatesOf(files)).toEqual(["proposed retire_orphan a"]);
  });

  it("go on without a refused member", async () => {
    const files = aFeature(ONE, [aTwin("a"), aTwin("b"), aTwin("c")], { log: [filed("a"), filed("b")] });
    expect(await candidatesOf(files)).toEqual(["proposed dedup c > a", "refused dedup b > a (open_regression)"]);
  });
});
