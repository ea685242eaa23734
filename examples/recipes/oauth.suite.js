import { createHash } from "node:crypto";
import { defineSuite } from "invigil";

const input = { authorize: "{{url}}/authorize", callback: "{{url}}/callback", token: "{{otherUrl}}/token" };

/** @param {string} answer The query with which the user comes back. */
const authorize = (answer = "code=dummy-code&state={{state}}") => ({
  when: {
    path: "/authorize",
    query: { response_type: "code", code_challenge_method: "S256", state: { $save: "state" } },
  },
  status: 302,
  headers: { Location: `{{url}}/callback?${answer}` },
});

const token = {
  when: {
    method: "POST",
    path: "/token",
    form: { grant_type: "authorization_code", code: "dummy-code", redirect_uri: "{{url}}/callback" },
  },
  json: { access_token: "dummy-token", token_type: "Bearer" },
};

export default defineSuite({
  name: "oauth",
  kind: "sign-in",
  *cases() {
    const tls = { tls: true, otherTls: true };
    yield { id: "signs-in", input, http: { ...tls, replies: [authorize(), token] }, expect: { value: "dummy-token" } };

    const forged = authorize("code=dummy-code&state=forged");
    yield { id: "refuses/another-state", input, http: { ...tls, replies: [forged] }, expect: { error: true } };

    for (const otherTls of /** @type {const} */ ([false, "untrusted", "expired", "wrong-host"])) {
      const id = `refuses/token-endpoint/${otherTls || "plain-http"}`;
      yield { id, input, http: { ...tls, otherTls, replies: [authorize()] }, expect: { error: true } };
    }
  },
  // No pattern can say that one request holds the hash of another's secret.
  // In the other cases no token may be asked for, and a computed reply would excuse the request.
  reply({ id }, { path, form }, [first]) {
    if (id !== "signs-in" || path !== "/token") return undefined;
    const hash = createHash("sha256").update(String(form?.code_verifier)).digest("base64url");
    return hash === first?.query.code_challenge ? undefined : { status: 400, json: { error: "invalid_grant" } };
  },
});
