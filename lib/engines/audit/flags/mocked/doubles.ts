import { argumentsIn, dotted, isNamed, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Site } from "@/lib/formats/test-code/anatomy/model";
import { contains } from "@/lib/formats/test-code/model";
import type { Version } from "../change";
import { isNameFor } from "./names";
import { doubleOfMock } from "./traced";
import { type Written, writtenIn } from "./written";

/** Something that stands in for a dependency. */
export interface Double {
  dependency: string;
  site: Site;
  /**
   * `patched` takes the real thing's place wherever that is used, and `network` does so for the process's requests.
   * `handed` does nothing until the test passes it to some code.
   */
  reach: "patched" | "network" | "handed";
}

export const standsInFor = ({ dependency, reach }: Double, real: string): boolean =>
  isNameFor(real, reach === "network" ? `${dependency} http` : dependency);

const ROUTE = /(?:[pP]age|[cC]ontext)\.(?:route|routeFromHAR|routeWebSocket)$|^cy\.(?:intercept|route)$/;
const NETWORK =
  /^(?:nock|gock\.New|httpmock\.Register\w+|httpx_mock\.add_\w+|(?:responses|requests_mock|respx|respx_mock|httpretty)\.(?:add|get|post|put|patch|delete|register_uri)|fetchMock\.(?:mock\w*|get|post|route)|(?:\w+\.)?(?:use_cassette|stubFor)|(?:http|rest|graphql)\.\w+)$/;
/** Libraries that stand in for one kind of dependency. */
const LIBRARIES: [RegExp, string, Double["reach"]][] = [
  [/^(?:sqlmock|pgxmock)\.New\w*$|^mongomock\.\w+$/, "the database", "handed"],
  [/^(?:miniredis\.Run\w*|redismock\.New\w+|fakeredis\.\w+)$/, "Redis", "handed"],
  [/^(?:moto\.)?mock_(?:aws|s3|sqs|dynamodb)$/, "AWS", "patched"],
  [/^(?:Axios)?MockAdapter$|^MockAgent$|^MockRestServiceServer\.\w+$/, "HTTP", "network"],
];
/** Their first argument names what they replace. */
const REPLACER = /\.overrideProvider$|^td\.replace(?:Esm)?$|^(?:gomonkey\.Apply(?:Func|Method)\w*|monkey\.Patch)$/;
const FAKE =
  /(?:^|\.)_?(?:[nN]ew|[cC]reate|[mM]ake)?_?(?:[fF]ake|[sS]tub|[mM]ock|[dD]ummy|[iI]n_?[mM]emory)(?=[A-Z_])\w+$|^(?:mock|fake)s?\.(?:New)?[A-Z]\w+$|[a-z](?:Mock|Stub|Fake)$/;
const NOT_A_FAKE =
  /\.(?:mock|stub)[A-Z_]\w*$|(?:Magic|Async|Property)Mock$|MockMvc|mock(?:Static|Construction|_open)$|create(?:Nice|Strict)?(?:Mock|StubInstance)$/;

function addressIn({ term, siteOf }: Written): string {
  const args = argumentsIn(term).filter((arg) => !isNamed(arg));
  const address = args.find(
    (arg) => !/^(?:.*\.)?(?:Method)?(?:GET|POST|PUT|PATCH|DELETE)$/i.test(textIn(arg) ?? dotted(arg)),
  );
  return address ? (textIn(address) ?? siteOf(address).text) : "HTTP";
}

/** A route that only watches, or that asks the server itself, leaves the server in the test. */
function answersItself({ term, name, siteOf }: Written): boolean {
  const { text } = siteOf(term);
  const args = argumentsIn(term);
  if (!name.startsWith("cy."))
    return (
      !/\.fetch\(|connectToServer/.test(text) &&
      (/\.(?:fulfill|abort)\(/.test(text) || !/\.(?:continue_?|fallback|resume)\(/.test(text))
    );
  if (args.at(-1)?.kind === "function") return /\.reply\(\s*[^\s)(]/.test(text) && !/\.reply\(\w+ =>/.test(text);
  return args.length > (/^[A-Z]+$/i.test(textIn(args[0]) ?? "") ? 2 : 1);
}

/** `original := charge; charge = func() …` is how a test patches by hand. */
function isSwapped({ term, target }: Written, all: Written[]): boolean {
  if (term.kind !== "function" || !dotted(target)) return false;
  return all.some(
    (other) =>
      other.term !== other.target && other.target && other.term.kind !== "call" && other.name === dotted(target),
  );
}

function doubleOfWritten(written: Written, all: Written[], imports: string[]): Omit<Double, "site"> | null {
  const { term, name, target, siteOf } = written;
  const [first] = argumentsIn(term);
  if (ROUTE.test(name)) return answersItself(written) ? { dependency: addressIn(written), reach: "patched" } : null;
  const isPlainRequest = /^(?:http|rest|graphql)\./.test(name) && !imports.includes("msw");
  if (NETWORK.test(name) && !isPlainRequest) return { dependency: addressIn(written), reach: "network" };
  const library = LIBRARIES.find(([pattern]) => pattern.test(name));
  if (library) return { dependency: library[1], reach: library[2] };
  if (REPLACER.test(name)) return { dependency: textIn(first) ?? dotted(first), reach: "patched" };
  if (isSwapped(written, all)) return { dependency: dotted(target), reach: "patched" };
  const override = target && /dependency_overrides\[(.+)\]/.exec(siteOf(target).text)?.[1];
  if (override && /mock|fake|stub|lambda/i.test(siteOf(term).text)) return { dependency: override, reach: "patched" };
  if (name === "mock" && first && /^[ \t]*@Mock(?:ito)?Bean\b/m.test(siteOf(term).text))
    return { dependency: dotted(first), reach: "patched" };
  if (FAKE.test(name) && !NOT_A_FAKE.test(name)) return { dependency: name, reach: "handed" };
  const isFakeServer = /^httptest\.New\w*Server$/.test(name) && dotted(first) === "http.HandlerFunc";
  return isFakeServer && target ? { dependency: dotted(target), reach: "handed" } : null;
}

export function doublesOf(version: Version): Double[] {
  const imports = version.file.model.imports.map(({ source }) => source);
  const written = writtenIn(version);
  const own = written.flatMap((each) => {
    const double = doubleOfWritten(each, written, imports);
    return double ? { ...double, site: each.siteOf(each.term) } : [];
  });
  const traced = version.anatomy.mocks.flatMap((mock) => {
    const isKnown = own.some(({ site }) => site.file === mock.site.file && contains(site, mock.site));
    const double = isKnown || ROUTE.test(mock.maker ?? "") ? null : doubleOfMock(mock, written);
    return double ? { ...double, site: mock.site } : [];
  });
  return [...own, ...traced];
}
