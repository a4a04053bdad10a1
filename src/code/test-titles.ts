/** What `each` tables and template strings fill in: `%s`, `$price` and `${price}`. */
const PLACEHOLDER = /%[sdifjopOc#$]|\$\{[^{}]*\}|\$\w+(?:\.\w+)*/;

/** Whether a reported name, which may start with the titles of its suites, ends with the title as written. */
export function endsWithTitle(reported: string, title: string): boolean {
  const name = ` ${reported.trim()}`;
  if (name.endsWith(` ${title.trim()}`)) return true;
  const [first = '', ...rest] = title.trim().split(PLACEHOLDER);
  const last = rest.pop();
  // A title that is nothing but placeholders would fit every test.
  if (last === undefined || [first, ...rest, last].join('').trim() === '') return false;
  let from = 0;
  for (const piece of [` ${first}`, ...rest]) {
    const index = name.indexOf(piece, from);
    if (index < 0) return false;
    from = index + piece.length;
  }
  return name.slice(from).endsWith(last);
}
