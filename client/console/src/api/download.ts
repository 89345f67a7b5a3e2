/** Long enough for a phone to ask where the file should go. */
const keptMs = 5 * 60_000;

/** Hands a fetched file to the browser. A plain link could not carry the key, except in its address. */
export function saveAs(name: string, file: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), keptMs);
}
