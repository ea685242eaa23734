// An authority that lasts as long as this process, and its certificates. No key leaves memory.
import { KeyObject, webcrypto } from "node:crypto";
import * as x509 from "@peculiar/x509";
import type { Tls } from "../judge/script.ts";
import { once } from "../once.ts";
import { type Certificate, HOST } from "./messages.ts";

export interface Authority {
  /** Its own certificate, in PEM. */
  readonly pem: string;
  readonly certificates: Readonly<Record<`${Exclude<Tls, false>}`, Certificate>>;
}

const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const DAY_MS = 86_400_000;
const crypto = webcrypto as Crypto;

/** It starts yesterday, for a clock that is behind. Some clients refuse one that lasts much longer. */
const current = (): Validity => ({
  notBefore: new Date(Date.now() - DAY_MS),
  notAfter: new Date(Date.now() + 45 * DAY_MS),
});
const EXPIRED: Validity = { notBefore: new Date("2020-01-01T00:00:00Z"), notAfter: new Date("2020-02-01T00:00:00Z") };
type Validity = { readonly notBefore: Date; readonly notAfter: Date };

interface Issued {
  readonly certificate: x509.X509Certificate;
  readonly keys: CryptoKeyPair;
}

/** Without an issuer it signs itself. Python 3.13 and later refuse a certificate that lacks the key identifiers. */
async function issue(name: string, validity: Validity, extensions: x509.Extension[], issuer?: Issued): Promise<Issued> {
  const keys = await crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
  const signer = issuer?.keys ?? keys;
  const certificate = await x509.X509CertificateGenerator.create(
    {
      subject: `CN=${name}`,
      issuer: issuer?.certificate.subject ?? `CN=${name}`,
      ...validity,
      publicKey: keys.publicKey,
      signingKey: signer.privateKey,
      signingAlgorithm: ALGORITHM,
      extensions: [
        ...extensions,
        await x509.SubjectKeyIdentifierExtension.create(keys.publicKey, false, crypto),
        await x509.AuthorityKeyIdentifierExtension.create(signer.publicKey, false, crypto),
      ],
    },
    crypto,
  );
  return { certificate, keys };
}

const issueAuthority = (name: string): Promise<Issued> =>
  issue(name, current(), [
    new x509.BasicConstraintsExtension(true, 0, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
  ]);

async function issueServer(names: x509.JsonGeneralNames, validity: Validity, issuer: Issued): Promise<Certificate> {
  const extensions = [
    new x509.BasicConstraintsExtension(false, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
    new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    new x509.SubjectAlternativeNameExtension(names),
  ];
  const { certificate, keys } = await issue("Invigil scripted server", validity, extensions, issuer);
  const key = KeyObject.from(keys.privateKey).export({ type: "pkcs8", format: "pem" }) as string;
  return { key, cert: certificate.toString("pem") };
}

/** Each bad certificate has one fault only, so that a case shows which check a client lacks. */
export const makeAuthority: () => Promise<Authority> = once(async () => {
  const [trusted, stranger] = await Promise.all([
    issueAuthority("Invigil test authority"),
    issueAuthority("Invigil untrusted authority"),
  ]);
  const loopback: x509.JsonGeneralNames = [
    { type: "ip", value: HOST },
    { type: "dns", value: "localhost" },
  ];
  return {
    pem: `${trusted.certificate.toString("pem")}\n`,
    certificates: {
      true: await issueServer(loopback, current(), trusted),
      untrusted: await issueServer(loopback, current(), stranger),
      expired: await issueServer(loopback, EXPIRED, trusted),
      "wrong-host": await issueServer([{ type: "dns", value: "other.invalid" }], current(), trusted),
    },
  };
});
