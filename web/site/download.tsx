import { download } from "../widgets/transfer";

const FILE = "youden.html";

/** The hosted copy offers the single file. */
export function DownloadPage() {
  // A download link goes round the service worker, so offline it needs the cache's copy.
  async function fromCache(event: MouseEvent): Promise<void> {
    if (!navigator.serviceWorker?.controller) return;
    event.preventDefault();
    const kept = await caches.match(FILE, { ignoreVary: true });
    if (kept) download(FILE, await kept.blob());
    else location.href = FILE;
  }
  return (
    <a class="button" href={FILE} download onClick={fromCache}>
      Download {FILE}
    </a>
  );
}
