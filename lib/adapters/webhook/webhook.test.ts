import { expect, onTestFinished, test } from "vitest";
import { startReceiver } from "@/testing/receiver";
import { isPublicAddress } from "./addresses";
import { PRIVATE_ADDRESS, postJson } from "./post";

async function receive() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const post = (options) =>
    postJson({ url: receiver.url, body: "{}", headers: {}, mayBePrivate: true, timeoutMs: 20_000, ...options });
  return { receiver, post };
}

test("only ordinary global addresses are public", () => {
  const special = `127.0.0.1 127.9.9.9 0.0.0.0 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.1 100.64.0.1
    224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1
    64:ff9b::a00:1 2002:a00:1:: nonsense`.split(/\s+/);
  const ordinary = ["11.0.0.1", "172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:11.0.0.1"];
  expect([...special, ...ordinary].filter(isPublicAddress)).toEqual(ordinary);
});

test("a private address is refused however it is written, and when a name leads to it", async () => {
  const { receiver, post } = await receive();
  for (const host of ["127.0.0.1", "2130706433", "[::ffff:127.0.0.1]", "localhost"]) {
    const url = receiver.url.replace("127.0.0.1", host);
    expect(await post({ url, mayBePrivate: false }), host).toEqual({ fault: PRIVATE_ADDRESS });
  }
  expect(receiver.requests).toEqual([]);
  expect(await post()).toMatchObject({ status: 200, text: "ok" });
});

test("no redirect is followed, an endless reply is cut short, and silence times out", async () => {
  const { receiver, post } = await receive();
  receiver.answer = (response) => response.writeHead(307, { location: "/elsewhere" }).end();
  expect(await post()).toMatchObject({ status: 307 });
  expect(receiver.requests).toHaveLength(1);

  receiver.answer = (response) => response.write("x".repeat(100_000));
  expect(await post()).toMatchObject({ status: 200, text: "x".repeat(1024) });

  receiver.answer = () => {};
  expect(await post({ timeoutMs: 50 })).toEqual({ fault: "ETIMEDOUT" });
});
