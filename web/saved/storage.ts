// The browser's storage, which may be blocked or full at any moment.

export const PREFIX = "youden.";

/** Everything of ours that is stored, or null where storage is blocked. */
export function readAll(): Map<string, string> | null {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Map(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key) ?? ""]));
  } catch {
    return null;
  }
}

/** Null removes the key. */
export function write(key: string, text: string | null): "done" | "full" | "blocked" {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return "done";
  } catch (error) {
    return (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
  }
}
