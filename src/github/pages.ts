import { GitHubError } from './errors.js';

const PAGE_SIZE = 100;
const MAX_PAGES = 100;

interface Page<Item> {
  data: Item[];
  headers: { link?: string };
}

/**
 * Every item of a list. Octokit's own paging follows any `Link` for ever, and to any host, so the pages are counted
 * here. Half a list is an error: with its own review missing from it, farloc would post a second.
 */
export async function allPages<Item>(
  read: (paging: { per_page: number; page: number }) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  const links = new Set<string>();
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { data, headers } = await read({ per_page: PAGE_SIZE, page });
    if (!Array.isArray(data)) throw new GitHubError('it sent something other than a list');
    items.push(...data);
    const next = headers.link?.split(',').find((link) => link.includes('rel="next"'));
    if (next === undefined) return items;
    if (links.has(next)) throw new GitHubError('its pages go round in a circle');
    links.add(next);
  }
  throw new GitHubError(`its list goes on past the limit of ${MAX_PAGES} pages`);
}
