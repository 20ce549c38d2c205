/** The bytes or the text of a response, parsed JSON, or the SDK's objects. Without one, `files` are served. */
export type Source = Uint8Array | ArrayBuffer | string | object | null | undefined;

/** The options that `validate` and `check` take too. */
export interface ReadingOptions {
  from?: string;
  select?: string;
  /** An id or a slug. */
  entry?: string;
  contentType?: string;
  field?: string;
  locale?: string;
  all?: boolean;
  flavor?: string;
  allowScheme?: string[];
  strict?: boolean;
  /** Shows drafts, and accepts unpublished edits. */
  drafts?: boolean;
  /** Accepts the unpublished edits in an export, which are refused otherwise. */
  edits?: boolean;
}

/** The program's long options, in camel case. */
export interface Options extends ReadingOptions {
  to?: "html" | "markdown" | "text" | "terminal" | "json" | "hast";
  standalone?: boolean;
  toc?: boolean;
  headingIds?: boolean;
  highlight?: boolean;
  linkTarget?: string;
  linkRel?: string;
  float?: string;
  width?: number;
  color?: string;
  bidi?: string;
  chunks?: number;
}

/** The `Options` among these are the defaults for every call. */
export interface Settings extends Options {
  /** By content type, for entries that are blocks or components. */
  entries?: Record<string, EntryCallback>;
  /** By content type, for entries within a line. */
  inlines?: Record<string, EntryCallback>;
  /** By name, such as `heading` or `hyperlink`. */
  nodes?: Record<string, NodeCallback>;
  /** How many levels of links an entry comes with. By default it is 2. */
  include?: number;
  /** They are read once, and serve the calls without a source. */
  files?: string[];
  withFiles?: string[];
  config?: string;
  templates?: string;
  theme?: string;
  /** In milliseconds, for one request. */
  timeout?: number;
  processes?: number;
  program?: string;
  /** Gets the warnings of `render` and `elements`. By default they go to `process.emitWarning`. */
  onWarning?: (finding: Finding) => void;
}

/** Its rich text fields are rendered, and its links are replaced by their targets. */
export interface Entry {
  sys: { id: string; [key: string]: any };
  fields: Record<string, any>;
  metadata?: Record<string, any>;
}

/** The other properties depend on the type, such as a heading's `level` and a link's `url`. */
export interface NodeProperties {
  type: string;
  text: string;
  [property: string]: any;
}

/** A string is text, and is escaped. */
export type Content = Html | Markdown | string | number | false | null | undefined | Iterable<Content>;
export type Rendered = Html | Markdown | string;

/** Null or undefined asks for the default. A callback that declares `fallback` gets that default, to wrap it. */
export type EntryCallback = (entry: Entry, fallback: Rendered) => Content | Promise<Content>;
export type NodeCallback = (
  node: NodeProperties,
  content: Rendered,
  fallback: Rendered,
) => Content | Promise<Content>;

export interface ElementOptions<Element> extends Omit<Options, "to"> {
  createElement: (type: any, props: any, ...children: any[]) => Element;
  Fragment: unknown;
  /** Components by content type. They get the props `entry` and `fallback`. */
  entries?: Record<string, unknown>;
  inlines?: Record<string, unknown>;
  /** Components by name. They get the props `node`, `children` and `fallback`. */
  nodes?: Record<string, unknown>;
}

/** Decide by its `rule`, since the words of a message may change. */
export interface Finding {
  rule: string;
  severity: "error" | "warning" | "note";
  message: string;
  file?: string;
  line?: number;
  column?: number;
  entry?: string;
  field?: string;
  locale?: string;
  path?: string;
  target?: { kind: string; id: string };
  title?: string;
  context?: string;
  url?: string;
}

export interface Document {
  entry: string | null;
  contentType: string | null;
  field: string | null;
  locale: string | null;
  title: string | null;
  /** A string, or for `json` and `hast` an object. */
  output: any;
}

export interface Result {
  documents: Document[];
  findings: Finding[];
}

/**
 * Renders rich text. Make one and share it. An idle one doesn't keep Node running.
 *
 *     const renderer = new Renderer({ entries: { product: (entry) => html`<b>${entry.fields.name}</b>` } });
 *     await renderer.render(await response.arrayBuffer(), { locale: "de-DE" });
 */
export class Renderer {
  constructor(settings?: Settings);
  /** All the documents as one string. */
  render(source?: Source, options?: Options): Promise<string>;
  /** Each document by itself, and the findings, which don't go to `onWarning`. */
  convert(source?: Source, options?: Options): Promise<Result>;
  /** All the documents as one fragment of React, Preact or the like. */
  elements<Element>(source: Source, options: ElementOptions<Element>): Promise<Element>;
  /** What Contentful would refuse. */
  validate(source?: Source, options?: ReadingOptions): Promise<Finding[]>;
  /** Broken links and other faults that readers would meet. */
  check(source?: Source, options?: ReadingOptions): Promise<Finding[]>;
  /** Ends the program, after the requests that were already made. */
  close(): Promise<void>;
}

/** Makes HTML, and escapes each value for the place where it stands. */
export function html(template: TemplateStringsArray, ...values: Content[]): Html;
/** The same for Markdown. */
export function markdown(template: TemplateStringsArray, ...values: Content[]): Markdown;

/** HTML that is written as it is. `new Html(text)` trusts the text. */
export class Html {
  constructor(text: string);
  readonly format: "html";
  toString(): string;
}

/** Markdown that is written as it is. `new Markdown(text)` trusts the text. */
export class Markdown {
  constructor(text: string);
  readonly format: "markdown";
  toString(): string;
}

export class RichTextError extends Error {
  constructor(message: string, findings?: Finding[]);
  findings: Finding[];
}
/** The input can't be read, holds no rich text, or passes a limit. */
export class UnreadableError extends RichTextError {}
/** Nothing matches `entry`, `contentType`, `field` or `locale`, or the response has no entries. */
export class NotFoundError extends RichTextError {}
/** Rendering failed, or there was a warning under `strict`. */
export class RenderError extends RichTextError {}
/** An option is unknown, or has a wrong value. */
export class OptionError extends RichTextError {}
/** The program can't be started, or ended before it replied. */
export class ProgramError extends RichTextError {}
/** The program took too long, and was ended. */
export class ProgramTimeoutError extends ProgramError {}
