// tsc knows the browser's globals, so it is what finds undefined names.
module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
];
