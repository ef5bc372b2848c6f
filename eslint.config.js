// @ts-check
// Lints the scripts that begin with `// @ts-check`, as every new one does.

import { readFileSync, readdirSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const files = ["web/static", "tests"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".js") && readFileSync(path, "utf8").startsWith("// @ts-check"));

export default [
  { ignores: ["*", "!web", "!tests", "**/*.js", ...files.map((path) => `!${path}`)] },
  { ...js.configs.recommended, files, languageOptions: { globals: globals.browser } },
];
