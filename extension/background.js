// On a click, sends the tab's page to `judge`, and then the pages that `judge` asks for.
// Only `judge` knows about sites. Its side is src/intake/companion/sent_page.rs.

import { readPage } from "./page.js";

/** @typedef {{address: string, largest: number}} Judge */
/** @typedef {{ids: string[], wanted: string[][], errors: string[]}} Reply */

const PROTOCOL = 1;
const COLOURS = { busy: "#57606a", good: "#1a7f37", partial: "#9a6700", bad: "#cf222e" };

/**
 * Posts to a port of this computer, which gets no cookie and cannot pass the request on.
 * @param {string} address
 * @param {string} body
 * @param {number} seconds
 */
function post(address, body, seconds) {
  const signal = AbortSignal.timeout(seconds * 1000);
  return fetch(address, { method: "POST", body, credentials: "omit", redirect: "error", signal });
}

/**
 * Other programs use the same ports, so a port gets a page only after it has answered as `judge`.
 * @returns {Promise<Judge>}
 */
async function findJudge() {
  /** @type {number[]} */
  const ports = await (await fetch(chrome.runtime.getURL("ports.json"))).json();
  for (const port of ports) {
    const address = `http://127.0.0.1:${port}/judge`;
    /** @type {{program?: unknown, protocol?: unknown, largest: number} | null} */
    const greeting = await post(address, "", 3)
      .then((response) => response.json())
      .catch(() => null);
    if (greeting?.program !== "judge") continue;
    if (greeting.protocol === PROTOCOL) return { address, largest: greeting.largest };
    throw new Error("judge has another version; run `judge extension DIR --force`, and reload");
  }
  throw new Error("judge is not listening; start `judge run --watch` or `judge listen`");
}

/**
 * Runs `readPage` in the tab. A user who clicks on a contest often opens its first problem at once,
 * which freezes or ends the script, so the script is started again in the new page.
 * @param {number} tabId
 * @param {Parameters<typeof readPage>} args
 */
async function readInTab(tabId, args) {
  for (let attempt = 0; attempt < 3; attempt++) {
    /** @type {PromiseWithResolvers<[]>} */
    const { promise: replaced, resolve } = Promise.withResolvers();
    /** @type {(id: number, change: {status?: string}) => void} */
    const onUpdated = (id, change) => {
      if (id === tabId && change.status === "complete") resolve([]);
    };
    chrome.tabs.onUpdated.addListener(onUpdated);
    const script = chrome.scripting.executeScript({ target: { tabId }, func: readPage, args });
    const [frame] = await Promise.race([script, replaced]).catch(() => []);
    chrome.tabs.onUpdated.removeListener(onUpdated);
    if (frame?.result) return frame.result;
  }
  return null;
}

/**
 * Sends the page at `address`, or the tab's own page for null.
 * @param {Judge} judge
 * @param {number} tabId
 * @param {string | null} address
 * @returns {Promise<Reply>}
 */
async function send(judge, tabId, address) {
  const asked = address !== null;
  const page = await readInTab(tabId, [address, judge.largest]);
  if (!page) {
    throw new Error(
      asked
        ? "the tab left the contest's page; go back, and click again"
        : "the browser lets no extension read this page",
    );
  }
  // Chromium ends a background script whose request takes 30 s.
  const body = JSON.stringify({ ...page, asked });
  const response = await post(`${judge.address}/page`, body, 25).catch(() => null);
  if (!response) throw new Error("judge does not answer; see its terminal");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @param {number} tabId
 * @param {keyof typeof COLOURS} state
 * @param {string} text
 * @param {string} title
 */
async function show(tabId, state, text, title) {
  // These calls fail only if the tab was closed.
  await Promise.allSettled([
    chrome.action.setTitle({ tabId, title }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: COLOURS[state] }),
    chrome.action.setBadgeText({ tabId, text }),
  ]);
}

/** @param {number} tabId */
async function sendTab(tabId) {
  await show(tabId, "busy", "…", "Sending to judge");
  /** @type {Reply} */
  let all = { ids: [], wanted: [], errors: [] };
  try {
    const judge = await findJudge();
    all = await send(judge, tabId, null);
    for (const addresses of all.wanted) {
      if (all.ids.length > 0) break;
      all.errors = [];
      // One at a time, which keeps the problems in order and spares the site.
      for (const address of addresses) {
        const reply = await send(judge, tabId, address);
        all.ids.push(...reply.ids);
        all.errors.push(...reply.errors);
      }
    }
  } catch (error) {
    all.errors.push(error instanceof Error ? error.message : String(error));
  }
  const { ids, errors } = all;
  const failures = errors.map((error) => `Failed: ${error}`);
  if (ids.length === 0) return show(tabId, "bad", "!", failures.join("\n"));
  const title = [`In judge: ${ids.join(", ")}`, ...failures].join("\n");
  if (errors.length > 0) return show(tabId, "partial", `${ids.length}!`, title);
  return show(tabId, "good", `${ids.length}`, title);
}

chrome.action.onClicked.addListener((tab) => {
  if (tab.id !== undefined) void sendTab(tab.id);
});
