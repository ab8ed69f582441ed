// Installs the service worker that shows our own page when there is no network. It needs HTTPS.

navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // private windows refuse
