// A test in a URL's fragment, which a browser never sends to a server.
import {
  ABOUT_FIELDS,
  checkVersion,
  DAMAGED,
  type Definition,
  FORMAT_VERSION,
  readDefinition,
  Unreadable,
} from "./definition";

export const isLink = (hash: string) => hash.startsWith("#v=");

export function linkTo(test: Definition): string {
  const parts = [
    ["v", `${FORMAT_VERSION}`],
    ...ABOUT_FIELDS.map((key) => [key, test[key]]),
    ...Object.entries(test.entry),
  ];
  // A link cut short could turn 182 into 18, so a whole one says where it ends.
  const fragment = new URLSearchParams([...parts.filter(([, text]) => text), ["end", "1"]]);
  return `${location.href.split(/[?#]/)[0]}#${fragment}`;
}

/** From a link to any copy of the page. */
export function readLink(link: string): Definition {
  const hash = link.trim().slice(link.trim().indexOf("#"));
  if (!isLink(hash)) throw new Unreadable("it is no link to a test");
  const fields = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  checkVersion(Number(fields.v));
  if (!fields.end) throw new Unreadable(`${DAMAGED} or cut short`);
  return readDefinition(fields, fields);
}
