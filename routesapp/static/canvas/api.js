// Calls to the REST API, under the admin's session.

export class ApiError extends Error {
  constructor(status, body) {
    const fields = flatten(body);
    const sentences = fields.map(([key, text]) => (key === "detail" ? text : `${key}: ${text}`));
    super(sentences.join(" ") || `The server answered ${status}.`);
    this.status = status;
    this.fields = fields;
  }
}

/** DRF's nested errors as [last key, message] pairs. */
function flatten(errors, key = "detail") {
  if (errors == null) return [];
  if (typeof errors !== "object") return [[key, String(errors)]];
  if (Array.isArray(errors)) return errors.flatMap((error) => flatten(error, key));
  return Object.entries(errors).flatMap(([path, error]) => flatten(error, path.split(".").at(-1)));
}

/** A template tag that escapes each value as one part of an address. */
export function url(strings, ...values) {
  return String.raw(strings, ...values.map(encodeURIComponent));
}

/** "?a=1&b=2", of the values that are set. */
export function query(values) {
  const text = new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();
  return text && `?${text}`;
}

/** Gives `{data, etag}`, or throws an ApiError. A `body` that is a string is sent as it is. */
export async function request(method, path, { body, headers, signal } = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const json = "application/json";
  const response = await fetch(`/api${path}`, {
    method,
    signal,
    body: typeof body === "string" ? body : JSON.stringify(body),
    headers: { Accept: json, "Content-Type": json, "X-CSRFToken": token, ...headers },
  }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "Patchbay cannot be reached.");
  });
  if (response.status === 401) signIn();
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const data = isJson && response.status !== 204 ? parse(await response.text()) : null;
  if (!response.ok) throw new ApiError(response.status, data);
  return { data, etag: response.headers.get("ETag") };
}

/** A payload's long integers, which a JavaScript number would round, keep their digits. */
function parse(text) {
  const exact = (_, value, { source }) =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
      ? JSON.rawJSON(source)
      : value;
  return JSON.parse(text, JSON.rawJSON && /[:,[]-?\d{16}/.test(text) ? exact : undefined);
}

export const get = async (path, signal) => (await request("GET", path, { signal })).data;
export const post = async (path, body = {}) => (await request("POST", path, { body })).data;

/** The cursor in a page's `next`, if it has one. */
export const cursorOf = (next) => next && new URL(next, location).searchParams.get("cursor");

function signIn() {
  location.assign(`/admin/login/${query({ next: location.pathname + location.hash })}`);
}
