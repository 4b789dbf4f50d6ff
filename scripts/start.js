// Builds the package and the page, and serves the page. Needs only Node. Arguments, such as --port, go to Vite.
import path from "node:path";
import { pathToFileURL } from "node:url";
import { installPackages } from "./dependencies.js";
import { root, run } from "./run.js";

installPackages();
const vite = path.join(root, "node_modules", "vite", "bin", "vite.js");
run(process.execPath, [path.join(root, "scripts", "build-package.js")]);
run(process.execPath, [vite, "build", "web-demo", "--logLevel", "warn"]);

// Vite takes over this process, so that whatever stops `npm start` stops the server too.
process.argv = [process.execPath, vite, "preview", path.join(root, "web-demo"), ...process.argv.slice(2)];
await import(pathToFileURL(vite).href);
