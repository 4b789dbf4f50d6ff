import "./ui/base.css";
import "./ui/controls.css";
import "./panels/page.css";
import "./panels/input.css";
import "./panels/tokenizers.css";
import "./panels/results.css";
import { render } from "preact";
import { App } from "./App.js";
import { followLinks } from "./state/link.js";
import { keepReading } from "./state/reading.js";

followLinks();
keepReading();
render(<App />, document.getElementById("app") ?? document.body);

// Where a browser refuses a service worker, the page still works, but needs the network to open.
if (import.meta.env.PROD && "serviceWorker" in navigator)
  navigator.serviceWorker.register("./service-worker.js").catch(() => undefined);
