import { tour } from "./tour.js";

document.body.textContent = await tour(new URLSearchParams(location.search).get("hub"));
