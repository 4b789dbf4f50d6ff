import "./ui/base.css";
import "./ui/controls.css";
import "./app/page.css";
import "./editor/editor.css";
import "./models/models.css";
import "./results/results.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App.js";
import { followLinks } from "./state/link.js";
import { keepModelsLoaded } from "./state/models.js";
import { theme } from "./state/preferences.js";
import { keepReading } from "./state/reading.js";
import { keepStored } from "./state/storage.js";

keepStored();
followLinks();
keepModelsLoaded();
keepReading();
effect(() => void (document.documentElement.dataset.theme = theme.value ?? "system"));
// In a task of its own, since it would make this one long.
setTimeout(() => render(<App />, document.getElementById("app") ?? document.body));

// Where a browser refuses a service worker, the page still works, but needs the network to open.
const keepForOffline = async (): Promise<unknown> => navigator.serviceWorker.register("./service-worker.js");
if (import.meta.env.PROD) keepForOffline().catch(() => undefined);
