import { defineConfig } from "vite";

export default defineConfig({
  // Relative URLs let the site work from any directory of any host.
  base: "./",
  worker: { format: "es" },
});
