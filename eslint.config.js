import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import oldBrowsers from "./client/web/tools/old-browsers.js";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
  globalIgnores(["build*/", "sdk/typescript/dist/", "**/*.generated.ts"]),
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
  { files: ["**/*.{ts,tsx,mts}"], extends: [typescript.configs.recommended] },
  {
    files: ["{client/web,client/console,sdk/typescript}/src/**/*.{ts,tsx}", "games/*/web/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { weiqian: { rules: { "old-browsers": oldBrowsers } } },
    rules: {
      "weiqian/old-browsers": "error",
      "max-lines-per-function": ["error", 80],
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Names are only ever text." })),
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Names are only ever text." },
      ],
    },
  },
);
