reportFrame((/** @type {Results} */ results) =>
  reportView(results, ({ code }) => (code && results.link ? linkTo(msg("Watch"), `${results.link}#${code}`, "button") : "")));
