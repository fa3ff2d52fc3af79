// What all three pages share. Text only ever enters a page as text nodes, so no name can become markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const make = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

// "10H" as 10♥; any other card as it is.
export const face = (card) => card.replace(/^(10|[2-9AJQK])([SHDC])$/, (_, rank, suit) => rank + SUITS[suit]);

// A sentence, with its red cards and its pirates in their colours.
export const inked = (text) =>
  text.split(/((?:10|[2-9AJQK])[♥♦]|\b[RBYG][1-5]\b)/).map((part, index) =>
    (index % 2 ? make("span", { class: `ink ${/[♥♦]/.test(part) ? "R" : part[0]}` }, part) : part));

export const crew = (players, table) =>
  players.map((name, index) =>
    make("li", { "aria-current": table?.turn === index + 1 }, name, make("small", {}, table?.seats[index] ?? "")));

export async function showRules(game) {
  const sections = await get(`/rules/${game}`);
  $("#rulebook").replaceChildren(...sections.flatMap(([heading, paragraphs]) =>
    [make("h3", {}, heading), ...paragraphs.map((text) => make("p", {}, text))]));
}

let toastTimer;

export function toast(text) {
  Object.assign($("#toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 3500);
}

// A request that never ends would otherwise stop its loop for good.
const PATIENCE_MS = 15000;
export const ask = (path, options) => fetch(path, { signal: AbortSignal.timeout?.(PATIENCE_MS), ...options });

export async function get(path) {
  const response = await ask(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Resolves to whether it was accepted; a refusal is shown.
export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await ask(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
    if (!response.ok) toast(await response.text());
    return response.ok;
  } catch {
    $("#offline").hidden = false;
    return false;
  }
}

// Runs a job over and over, one at a time, while the page is in view.
export async function repeat(ms, job) {
  for (;; await sleep(ms)) {
    if (document.hidden) continue;
    await job().catch(() => sleep(1000));
  }
}

// Calls `show` with /state whenever it has changed.
export function follow(ms, show, lost = () => {}) {
  let etag = "";
  repeat(ms, async () => {
    const response = await ask("/state", { headers: { "If-None-Match": etag } }).catch(() => null);
    $("#offline").hidden = response !== null;
    if (!response) {
      etag = "";
      lost();
      return sleep(1000);
    }
    if (response.status !== 200) return;
    const state = await response.json();
    etag = response.headers.get("ETag");
    try {
      show(state);
    } catch (error) {
      reportError(error);
    }
  });
}

// Returns a function that calls `draw` only when its arguments differ from the last time.
export function onChange(draw) {
  let last;
  return (...values) => {
    const now = JSON.stringify(values);
    if (now !== last) draw(...values);
    last = now;
  };
}

// Shows the picture at this address, and returns the response.
export async function showPicture(image, path) {
  const response = await ask(path);
  if (response.status === 200) {
    const old = image.src;
    image.src = URL.createObjectURL(await response.blob());
    URL.revokeObjectURL(old);
  }
  image.hidden = response.status !== 200;
  return response;
}
