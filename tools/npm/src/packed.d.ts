/** The WebAssembly module, gzipped and in base64. The build writes it, as text so that any bundler takes it. */
export const packed: string;
