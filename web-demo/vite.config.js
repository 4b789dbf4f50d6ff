import { defineConfig } from "vite";
import { offline } from "./offline/plugin.js";

const { page, worker } = offline();

export default defineConfig({
  // Relative addresses let the built page live under any path.
  base: "./",
  appType: "mpa",
  worker: { format: "es", plugins: () => [worker] },
  plugins: [page],
});
