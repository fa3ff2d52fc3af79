// What all the pages share. Text only ever enters a page as text nodes, so no name can become markup.

export const $ = (selector) => document.querySelector(selector);
export const $$ = (selector) => [...document.querySelectorAll(selector)];
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Tells this page from any other that the box serves.
export const PAGE = Math.random();

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const make = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const namePlates = (players, table) =>
  players.map((name, index) =>
    make("li", { "aria-current": table?.turn === index + 1 },
      make("bdi", {}, name), make("small", {}, table?.seats[index] ?? "")));

// A paragraph that opens with a term and a colon, such as "Buy: take…", can be found by that term.
function paragraph(text) {
  const [term] = text.match(/^\w+:/) ?? [""];
  return make("p", {}, make("b", {}, term), text.slice(term.length));
}

export async function showSections(article, path) {
  const sections = await get(path);
  article.replaceChildren(...sections.flatMap(([heading, texts]) => [make("h3", {}, heading), ...texts.map(paragraph)]));
}

export const showRules = (game) => showSections($("#rulebook"), `/rules/${game}`);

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

// Resolves to the response, or to null if there is none. A refusal is shown.
export async function postAtOnce(path, body) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await ask(path, { method: "POST", headers, body: JSON.stringify(body), keepalive: true });
    if (!response.ok) toast(await response.clone().text());
    return response;
  } catch {
    $("#offline").hidden = false;
    return null;
  }
}

let posting = Promise.resolve();

// One at a time, so that no release overtakes its press, and no press the card that was moved before it.
export const post = (path, body) => (posting = posting.then(() => postAtOnce(path, body)));

// Runs a job over and over, one at a time, while the page is in view.
export async function repeat(ms, job) {
  for (;; await sleep(ms)) {
    if (document.hidden) continue;
    await job().catch(() => sleep(1000));
  }
}

// Calls `show` with the JSON at this address whenever it has changed.
export function follow(path, ms, show, lost = () => {}) {
  let etag = "";
  repeat(ms, async () => {
    const response = await ask(path, { headers: { "If-None-Match": etag } }).catch(() => null);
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

// Shows the picture at this address, if it is still wanted when it comes, and returns the response.
export async function showPicture(image, path, wanted = () => true) {
  const response = await ask(path);
  if (response.status === 200) {
    const old = image.src;
    image.src = URL.createObjectURL(await response.blob());
    URL.revokeObjectURL(old);
  }
  image.hidden = response.status !== 200 || !wanted();
  return response;
}
