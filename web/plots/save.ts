// A plot as a file that stands alone: titled, dark on white, and the same at any screen size.

import * as Plot from "@observablehq/plot";
import type { Picture } from "../generated/questions";
import { asPng } from "../runtime/bitmap";
import { download, fileName, saveText } from "../widgets/transfer";
import { MUTED, shorten } from "./kit";

export const SAVED_WIDTH = 640;
const TITLE_HEIGHT = 34;
const FONT = "Helvetica, Arial, sans-serif";

const NOTE_HEIGHT = 16;

export interface Saved {
  title: string;
  options: Plot.PlotOptions;
  notes: string[];
}

/** Breaks text into lines, which an SVG does not do itself. */
const wrapped = (text: string, width: number) =>
  text.match(new RegExp(`\\S.{0,${Math.floor(width / 6.2)}}(?=\\s|$)|\\S+`, "gu")) ?? [];

function standalone({ title, options, notes }: Saved): Picture {
  const plot = Plot.plot(options);
  const width = Number(plot.getAttribute("width")) + 16;
  const foot = Number(plot.getAttribute("height")) + TITLE_HEIGHT + 8;
  const lines = notes.flatMap((note) => wrapped(note, width - 22));
  const height = foot + (lines.length && NOTE_HEIGHT * lines.length + 8);
  const page = new DOMParser().parseFromString(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="12">` +
      `<rect width="${width}" height="${height}" fill="#fff"/><text x="11" y="22" font-size="15" font-weight="bold" fill="var(--ink)"/>` +
      `<g transform="translate(8,${TITLE_HEIGHT})" fill="var(--ink)" text-anchor="middle"/></svg>`,
    "image/svg+xml",
  );
  const [, heading, body] = page.documentElement.children;
  heading?.append(shorten(title, width * 0.8));
  body?.append(...[...plot.children].filter((child) => child.tagName !== "style"));
  lines.forEach((line, n) => {
    const note = page.createElementNS(page.documentElement.namespaceURI, "text");
    const place = { x: "11", y: `${foot + NOTE_HEIGHT * n + 12}`, fill: MUTED };
    for (const [name, value] of Object.entries(place)) note.setAttribute(name, value);
    note.append(line);
    page.documentElement.append(note);
  });

  // Editors know no CSS variables, so each colour is written out, from the light palette.
  const probe = document.body.appendChild(document.createElement("div"));
  probe.className = "light";
  const palette = getComputedStyle(probe);
  for (const node of page.querySelectorAll("*")) {
    for (const paint of ["fill", "stroke"]) {
      const value = node.getAttribute(paint)?.replace("currentColor", "var(--ink)");
      const name = value?.match(/^var\((.+)\)$/)?.[1];
      if (name) node.setAttribute(paint, palette.getPropertyValue(name).trim());
    }
  }
  probe.remove();
  // XML forbids control characters and half surrogates, even escaped.
  const svg = new XMLSerializer().serializeToString(page).replace(/[\p{Cc}\p{Cs}]/gu, " ");
  return { svg, width, height };
}

export function saveSvg(saved: Saved): void {
  saveText(saved.title, "svg", standalone(saved).svg);
}

export async function savePng(saved: Saved): Promise<void> {
  download(fileName(saved.title, "png"), await asPng(standalone(saved)));
}
