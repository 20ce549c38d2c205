export * from "./errors.js";
export { Html, html, Markdown, markdown } from "./markup.js";
export { Renderer } from "./renderer.js";
