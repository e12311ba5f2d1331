/**
 * A page as `judge` takes it, or why the browser could not get it.
 * @typedef {{url: string, status: number, content_type: string, base64: string, links: string[]}
 *   | {url: string, failure: string}} Page
 */

/**
 * Reads the tab's page as it is drawn, or else fetches `address` with the user's session.
 * The browser copies this function into the tab, so it can use nothing else of this file.
 * @param {string | null} address
 * @param {number} largest The most bytes that `judge` takes.
 * @returns {Promise<Page>}
 */
export async function readPage(address, largest) {
  const url = address ?? location.href;

  /** @type {(status: number, content_type: string, body: Blob, links: string[]) => Promise<Page>} */
  const page = (status, content_type, body, links) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onerror = () => reject(reader.error);
      reader.onload = () => {
        const base64 = String(reader.result).split(",")[1] ?? "";
        resolve({ url, status, content_type, base64, links });
      };
      // One byte too many is enough for `judge` to say that the page is too large.
      reader.readAsDataURL(body.slice(0, largest + 1));
    });

  try {
    if (address === null && document.contentType.includes("html")) {
      const html = new Blob(["<!DOCTYPE html>", document.documentElement.outerHTML]);
      const links = new Set(Array.from(document.links, (link) => link.href));
      return await page(200, "text/html; charset=utf-8", html, [...links]);
    }
    const signal = AbortSignal.timeout(15_000);
    // In this mode the browser itself refuses another origin, also after a redirect.
    const response = await fetch(url, { mode: "same-origin", cache: "no-store", signal });
    const type = response.headers.get("Content-Type") ?? "";
    return await page(response.status, type, await response.blob(), []);
  } catch (error) {
    const isSlow = error instanceof DOMException && error.name === "TimeoutError";
    // The browser does not tell a script why a request failed.
    const other = "the request failed, is forbidden by the page, or is redirected to another site";
    return { url, failure: isSlow ? "the site does not answer within 15 s" : other };
  }
}
