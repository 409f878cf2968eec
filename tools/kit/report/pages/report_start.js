reportFrame((/** @type {Results} */ results) => reportView(results, ({ code, file }) => {
  const game = code ?? (file && `replay=${encodeURIComponent(file)}`);
  return game && results.link ? linkTo(msg("Watch"), `${results.link}#${game}`, "button") : "";
}));
