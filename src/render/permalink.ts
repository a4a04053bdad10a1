/** Lines of one file, in the paths and line numbers of the diagnosis. */
export interface Place {
  path: string;
  startLine: number;
  endLine: number;
}

/** Where a place can be read on the web, and the line that a place's `line` has there. */
export interface Links {
  urlOf(place: Place): string | undefined;
  lineOf(place: Place & { line: number }): number;
}

const MAX_URL_LENGTH = 1000;

/** A path as part of a URL. Brackets are encoded too, since they would end a Markdown link. */
export function encodePath(path: string): string {
  return path
    .replace(/\p{Cs}/gu, '\uFFFD')
    .split('/')
    .map(encodeURIComponent)
    .join('/')
    .replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'));
}

/** Undefined for a path that would lead out of the commit, or is too long to be real. */
export function permalink(repositoryUrl: string, commit: string, place: Place): string | undefined {
  if (place.path.split('/').some((segment) => ['', '.', '..'].includes(segment))) return undefined;
  const lines =
    place.endLine > place.startLine ? `L${place.startLine}-L${place.endLine}` : `L${place.startLine}`;
  const url = `${repositoryUrl}/blob/${commit}/${encodePath(place.path)}#${lines}`;
  return url.length <= MAX_URL_LENGTH ? url : undefined;
}

export function linked(markdown: string, url: string | undefined): string {
  return url === undefined ? markdown : `[${markdown}](${url})`;
}
