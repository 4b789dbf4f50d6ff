import { defineConfig } from "vite";
import { offline } from "./offline/plugin.js";

export default defineConfig({
  // Relative addresses let the built page live under any path.
  base: "./",
  appType: "mpa",
  worker: { format: "es" },
  plugins: [offline()],
});
