// Every Node.js program in a test with real agents loads this first. Qwen Code and Gemini CLI parse shell commands
// with WebAssembly, and V8 would spend seconds on optimizing that parser for a program that is about to end.
const v8 = require("node:v8");

v8.setFlagsFromString("--no-wasm-tier-up");
v8.setFlagsFromString("--no-wasm-dynamic-tiering");
