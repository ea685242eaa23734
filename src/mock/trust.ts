// Makes a subject trust the run's authority, beside those that it trusted before: it may fetch its packages as it starts.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import tls from "node:tls";
import { statOf } from "../files/read.ts";
import type { Env } from "./proxies.ts";

/** OpenSSL and Go read the first, and the others are for Requests and curl. Each takes the place of the usual roots. */
const BUNDLES = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];

/** Writes the files in `folder`, and gives the variables that name them. */
export function trusting(pem: string, env: Env, folder: string): Record<string, string> {
  const present = (name: string): string | undefined => {
    const file = env[name];
    return file && statOf(file)?.isFile() ? readFileSync(file, "latin1") : undefined;
  };
  const write = (name: string, others: string | undefined): [string, string] => {
    const file = join(folder, `${name}.pem`);
    writeFileSync(file, others === undefined ? pem : `${pem}${others}\n`, "latin1");
    return [name, file];
  };
  return Object.fromEntries([
    write("INVIGIL_CA", undefined),
    write("NODE_EXTRA_CA_CERTS", present("NODE_EXTRA_CA_CERTS")),
    ...BUNDLES.map((name) => write(name, present(name) ?? tls.rootCertificates.join("\n"))),
  ]);
}

/** Node.js reads NODE_EXTRA_CA_CERTS only as it starts, so this does the same for a subject in this process. Gives the way back. */
export function trustHere(pem: string): () => void {
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => {
    const made = createSecureContext(options);
    if (!options?.ca) made.context.addCACert(pem);
    return made;
  };
  return () => {
    tls.createSecureContext = createSecureContext;
  };
}
