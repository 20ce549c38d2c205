/** The bytes or the text of a response, parsed JSON, or the SDK's objects. Without one, the options select from `files`. */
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
  /** What stands between the blocks of plain text. */
  separator?: string;
  /** Gives the address of a page or of a linked entry. Null or undefined asks for the default. */
  address?: Bivariant<[entry: Entry], Awaitable<string | null | undefined>>;
}

/** `Own` names the node types of your own. */
export interface Callbacks<Own extends string = never> {
  /** By content type, for entries that are blocks or components. `"*"` is every other type. */
  entries?: Record<string, EntryCallback>;
  /** The same for entries within a line. */
  inlines?: Record<string, EntryCallback>;
  /** By Contentful's name or by ours, such as `heading-2` or `heading`. */
  nodes?: { [Name in NodeName | NotInferred<Own>]?: NodeCallback };
}

/** The `Options` and the `Callbacks` among these are the defaults for every call. */
export interface Settings<Own extends string = never> extends Options, Callbacks<Own> {
  /** How many levels of links an entry comes with. By default it is 2. */
  include?: number;
  /** They are read once, and serve the calls without a source. */
  files?: string[];
  withFiles?: string[];
  /** A file, or the configuration itself. */
  config?: string | object;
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
  /** Contentful's name for the node. A mark or a picture has none. */
  nodeType?: string;
  /** Its `target` is resolved as an SDK resolves it, or stays a link where it is missing. */
  data: Record<string, any>;
  [property: string]: any;
}

export type NodeName =
  | `heading${"" | `-${1 | 2 | 3 | 4 | 5 | 6}`}`
  | `${"" | "ordered-" | "unordered-"}list`
  | `table${"" | "-row" | "-cell" | "-header-cell"}`
  | `${"" | "entry-" | "asset-" | "resource-"}hyperlink`
  | `embedded-${"entry" | "resource"}-${"block" | "inline"}`
  | "embedded-asset-block"
  | ("document" | "paragraph" | "list-item" | "blockquote" | "hr" | "text")
  | ("bold" | "italic" | "underline" | "strikethrough" | "superscript" | "subscript" | "inline-code")
  | ("code" | "image" | "media" | "card" | "disclosure" | "asset");

type Awaitable<Value> = Value | Promise<Value>;
/** Lets a callback declare a narrower type of your own for its entry or its node. */
type Bivariant<Parameters extends unknown[], Result> = { method(...values: Parameters): Result }["method"];
/** Keeps a misspelt key from being taken for a type of your own. */
type NotInferred<Type> = [Type][Type extends unknown ? 0 : never];

/** A string is text, and is escaped. */
export type Content = Html | Markdown | string | number | false | null | undefined | Iterable<Content>;
export type Rendered = Html | Markdown | string;

/** Null or undefined asks for the default. A callback that declares `fallback` gets that default, to wrap it. */
export type EntryCallback = Bivariant<[entry: Entry, fallback: Rendered], Awaitable<Content>>;
export type NodeCallback = Bivariant<
  [node: NodeProperties, content: Rendered, fallback: Rendered],
  Awaitable<Content>
>;

export interface ElementOptions<Element, Own extends string = never> extends Omit<Options, "to"> {
  createElement: (type: any, props: any, ...children: any[]) => Element;
  Fragment: unknown;
  /** Components by content type. They get the props `entry` and `fallback`. */
  entries?: Record<string, unknown>;
  inlines?: Record<string, unknown>;
  /** Components by name. They get the props `node`, `children` and `fallback`. */
  nodes?: { [Name in NodeName | Own]?: unknown };
}

/** The `sys` of a link: with an `id`, or with a `urn` for another space. */
export interface Link {
  type: "Link" | "ResourceLink";
  linkType: string;
  id?: string;
  urn?: string;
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
export class Renderer<Own extends string = never> {
  constructor(settings?: Settings<Own>);
  /** All the documents as one string. */
  render(source?: Source, options?: Options & Callbacks<Own>): Promise<string>;
  /** Each document by itself, and the findings, which don't go to `onWarning`. */
  convert(source?: Source, options?: Options & Callbacks<Own>): Promise<Result>;
  /** All the documents as one fragment of React, Preact or the like. */
  elements<Element>(source: Source, options: ElementOptions<Element, Own>): Promise<Element>;
  /** What the documents embed and link to, each once. */
  links(source?: Source, options?: ReadingOptions): Promise<Link[]>;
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
