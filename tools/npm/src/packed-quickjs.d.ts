/** QuickJS, packed as the module is. It stands apart, so that a bundle which loads no rules leaves it out. */
export const packedQuickjs: string;
