// The globals of miniquad's gl.js that the page uses, for `tsc` to check the JSDoc types against.

type GameExports = {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
};

declare const canvas: HTMLCanvasElement;
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: GameExports;
declare function resize(canvas: HTMLCanvasElement, onResize: GameExports["resize"]): void;
