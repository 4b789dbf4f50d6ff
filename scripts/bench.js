// Installs the peers, builds the package, and runs tests/bench/run.js, which says what the arguments are.
import { installPackages } from "./dependencies.js";
import { runScript } from "./run.js";

installPackages();
installPackages("tests/bench/peers");
runScript("scripts/build-package.js");
runScript("tests/bench/run.js", process.argv.slice(2));
