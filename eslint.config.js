import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  // tsc knows the globals, so it is what finds undefined names.
  { rules: { "no-undef": "off" } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["**/*.ts", "**/*.tsx"] })),
  { files: ["**/*.ts", "**/*.tsx"], languageOptions: { parserOptions: { projectService: true } } },
];
