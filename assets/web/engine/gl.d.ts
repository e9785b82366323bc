// The globals of miniquad's gl.js that the page uses, for `tsc` to check the JSDoc types against.

type EngineExports = {
  memory: WebAssembly.Memory;
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(codePoint: number): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
};

declare const canvas: HTMLCanvasElement;
declare var importObject: { env: WebAssembly.ModuleImports };
declare var wasm_memory: WebAssembly.Memory;
declare var wasm_exports: EngineExports;
declare function resize(canvas: HTMLCanvasElement, onResize: EngineExports["resize"]): void;
declare function into_sapp_keycode(code: string): number;
