// A site signs its member in with a link such as `#jwt=TOKEN&table=ID&lang=zh`, and may show the client in a frame.

export const embedded = window.parent !== window;

export const isSiteLink = (): boolean => new URLSearchParams(location.hash.slice(1)).has("jwt");

function takeSiteLink(): { jwt: string; language: string | null } | null {
  if (!isSiteLink()) return null;
  const fields = new URLSearchParams(location.hash.slice(1));
  const table = fields.get("table");
  // Out of the address, before anybody can copy it.
  history.replaceState(null, "", location.pathname + location.search + (table ? `#table/${table}` : ""));
  return { jwt: fields.get("jwt")!, language: fields.get("lang") };
}

/** The link that opened this page, if a site's did. */
export const siteLink = takeSiteLink();

/** Any origin will do, since the server lets only the sites that its operator names have the page in a frame. */
export function tellParent(message: { type: `weiqian.${string}`; [field: string]: unknown }): void {
  if (embedded) window.parent.postMessage(message, "*");
}
