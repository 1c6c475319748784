/** What only the static site does: it starts the service worker, and offers a new version. Portals never load it. */

async function reload(notice: HTMLElement): Promise<void> {
  if (
    await document
      .querySelector("tosca-designer")
      ?.stored()
      .catch(() => false)
  )
    location.reload();
  else
    notice
      .querySelector("span")
      ?.replaceChildren("Your work is not saved in this browser. Export it, then reload the page yourself.");
}

async function keepOffline(workers: ServiceWorkerContainer, notice: HTMLElement): Promise<void> {
  let isControlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (isControlled) notice.hidden = false;
    else workers.controller?.postMessage("adopt");
    isControlled = true;
  });
  notice.querySelector("[name=reload]")?.addEventListener("click", () => void reload(notice));
  notice.querySelector("[name=later]")?.addEventListener("click", () => (notice.hidden = true));

  // The page's own downloads come first.
  await customElements.whenDefined("tosca-designer");
  await document.querySelector("tosca-designer")?.ready;
  const registration = await workers.register("service-worker.js");
  // An installed app may stay open for weeks, and the browser looks for a new version only when a page loads.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && navigator.onLine) registration.update().catch(() => undefined);
  });
}

// `trunk serve` adds a script to the page. There, a worker would hide each rebuild and outlive the server on its port.
const isDevelopment = Array.from(document.scripts).some(({ text }) => text.includes(".well-known/trunk"));
const notice = document.querySelector<HTMLElement>(".update");
// Where the browser allows no worker, the site works all the same, online.
if (notice && !isDevelopment && "serviceWorker" in navigator)
  keepOffline(navigator.serviceWorker, notice).catch(() => undefined);

export {};
