import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

/** GitHub Flavored Markdown as HTML, with raw HTML let through so that a test can see it. */
export function toHtml(markdown) {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
}

/** The tags in order, which is what untrusted text must not be able to change. Code spans are left out. */
export function structureOf(html) {
  return (html.match(/<[^>]*>?/g) ?? []).filter((tag) => !/^<\/?code>$/.test(tag));
}

/** The text in which GitHub looks for mentions, references and emoji: all but code. */
export function liveText(html) {
  return html.replace(/<code[^>]*>[^]*?<\/code>/g, ' ').replace(/<[^>]*>/g, '');
}

/** Whether a runner would read a command from any line of `log`. */
export function holdsCommand(log) {
  return log.split(/[\r\n]/).some((line) => /^[\s\u0085]*::|##\[/.test(line));
}
