export const socketUrl = new URL("ws", location.href).href.replace(/^http/, "ws");

/**
 * Opens a WebSocket as the server's own page. Behind a proxy that replaces `Host`, the server can tell that only by
 * this cookie, which holds nothing but the page's origin.
 */
export function openSocket(address: string, subprotocol: string): WebSocket {
  const cookie = `weiqian-page=${location.origin}; Path=/; Max-Age=60; SameSite=Strict`;
  document.cookie = location.protocol === "https:" ? `__Host-${cookie}; Secure` : cookie;
  return new WebSocket(address, subprotocol);
}
