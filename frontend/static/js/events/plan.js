// Tells the server which time zone the start time was typed in.

const zone = /** @type {HTMLInputElement} */ (document.querySelector("#plan [name=zone]"));
zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
