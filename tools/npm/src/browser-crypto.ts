// What "#crypto" is outside Node.js, which has the global only from version 19 on.
export const webcrypto = globalThis.crypto;
