// richtext.d.ts says what each of these means.

export class RichTextError extends Error {
  /**
   * @param {string} message
   * @param {import("../richtext.js").Finding[]} findings
   */
  constructor(message, findings = []) {
    super(message);
    this.name = new.target.name;
    this.findings = findings;
  }
}

export class UnreadableError extends RichTextError {}
export class NotFoundError extends RichTextError {}
export class RenderError extends RichTextError {}
export class OptionError extends RichTextError {}
export class ProgramError extends RichTextError {}
export class ProgramTimeoutError extends ProgramError {}
