import { NextRequest } from "next/server";
import { handlers } from "@/app/_server/auth";
import { readBody } from "@/app/_server/body";
import { respond } from "@/app/_server/replies";

const MOST_MEGABYTES = 1;

export const { GET } = handlers;

/** Auth.js would read a body of any size. */
export const POST = (request: NextRequest): Promise<Response> =>
  respond(async () => {
    const { url, method, headers } = request;
    const body = new Uint8Array(await readBody(request, MOST_MEGABYTES));
    return handlers.POST(new NextRequest(url, { method, headers, body }));
  });
