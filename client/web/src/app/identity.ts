import { randomHex } from "@weiqian/sdk/internal";
import { embedded, siteLink } from "./browser/site-link";
import { KeptInHistory, Stored } from "./browser/storage";

type Area = "localStorage" | "sessionStorage";
type Claim = { token: string; tab: string };

const isApart = new Stored<boolean>("sessionStorage", "apart");
const storedIn = (area: Area) => new Stored<Claim>(area, "identity");
const inFrame = embedded ? new KeptInHistory<Claim>("identity") : null;

/**
 * The player's token, shared by the browser's tabs unless this one was set apart for somebody else. A guest has no other
 * way back, so a tab replaces or removes only the token that it knows.
 */
export class Identity {
  private readonly tab = randomHex(8);
  /** Whether this is a frame in which a site has signed its member in. Nobody else can play in it. */
  readonly framedMember = inFrame !== null && (siteLink !== null || inFrame.read() !== null);
  private stored = (this.framedMember && inFrame) || storedIn(isApart.read() ? "sessionStorage" : "localStorage");
  /** The token that this tab plays with. */
  token = this.stored.read()?.token;

  constructor() {
    // A site's member never takes the place of the browser's own player.
    if (siteLink && !embedded) this.setApart();
  }

  /** Whether another tab has signed in since this one did. */
  get takenOver(): boolean {
    const tab = this.stored.read()?.tab;
    return tab !== undefined && tab !== this.tab;
  }

  /** Whether another tab has changed the browser's player, or signed them out. */
  get outdated(): boolean {
    return this.stored.read()?.token !== this.token;
  }

  /** Keeps the token for the browser or, if that has a newer player, for this tab alone. */
  claim(token: string): "kept" | "set apart" {
    const apart = this.outdated && this.stored.read() !== null;
    if (apart) this.setApart();
    this.token = token;
    this.stored.write({ token, tab: this.tab });
    return apart ? "set apart" : "kept";
  }

  forget(): void {
    if (!this.outdated) this.stored.write(null);
    this.token = undefined;
  }

  /** Leaves the browser's player to the other tabs, and this one with nobody. */
  setApart(): void {
    isApart.write(true);
    this.stored = storedIn("sessionStorage");
    this.stored.write(null);
    this.token = undefined;
  }
}
