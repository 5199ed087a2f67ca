// The hosted copy's side of installing and updating. The local file does none of this.
import { signal } from "@preact/signals";

export const hosted = document.querySelector("link[rel=manifest]") !== null;
export const offline = signal<"preparing" | "ready" | "updated" | "unavailable">("preparing");

export async function keepOffline(): Promise<void> {
  try {
    const workers = navigator.serviceWorker;
    let controlled = workers.controller !== null;
    if (controlled) offline.value = "ready";
    workers.addEventListener("controllerchange", () => {
      offline.value = controlled ? "updated" : "ready";
      controlled = true;
    });
    const registration = await workers.register("service-worker.js");
    registration.installing?.addEventListener("statechange", (event) => {
      const failed = (event.target as ServiceWorker).state === "redundant";
      if (failed && !registration.active) offline.value = "unavailable";
    });
    if (registration.active && offline.value === "preparing") offline.value = "ready";
    // An installed app can stay open for weeks, so it looks for an update whenever it is shown.
    const update = () => registration.update().catch(() => {});
    document.addEventListener("visibilitychange", () => document.hidden || update());
    update();
  } catch {
    if (offline.value === "preparing") offline.value = "unavailable";
  }
}
