// Puts a drawing on the page: sized to fit, with its numbers, saving and perhaps dragging.

import * as Plot from "@observablehq/plot";
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { locale } from "../language/locale";
import { t } from "../language/text";
import { Button } from "../widgets/layout";
import { Scope } from "../widgets/scope";
import { Table } from "../widgets/table";
import type { Drawing, XY } from "./kit";
import { SAVED_WIDTH, savePng, saveSvg } from "./save";

export interface Drag {
  label: string;
  /** The position for a screen reader: as a share of the range, and in words. */
  share: number;
  text: string;
  /** `at` is in the plot's units; `distance` measures on the screen from there to another point. */
  moveTo(at: XY, distance: (point: XY) => number): void;
  /** In place of `moveTo` for a finger's tap, which may have been a slip. */
  tapOn?(at: XY): void;
  stepBy(steps: number): void;
}

const KEY_STEPS: Record<string, number> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
  End: 10_000,
  Home: -10_000,
};

const TAP_PX = 12;
const LEAST_WIDTH = 120; // Any less, and the margins leave no room.

type Drawn = ReturnType<typeof Plot.plot>;

function useDragging(drag: Drag | undefined, drawn: { current: Drawn | null }) {
  const down = useRef<{ x: number; y: number; moving: boolean } | null>(null);
  if (!drag) return { role: "img" as const };
  const move = ({ clientX, clientY }: PointerEvent, to = drag.moveTo) => {
    const [x, y] = [drawn.current?.scale("x"), drawn.current?.scale("y")];
    const box = drawn.current?.getBoundingClientRect();
    if (!x?.invert || !y?.invert || !box) return;
    const [left, top] = [clientX - box.left, clientY - box.top];
    to([x.invert(left), y.invert(top)], (point) =>
      Math.hypot(x.apply(point[0]) - left, y.apply(point[1]) - top),
    );
  };
  return {
    role: "slider" as const,
    tabIndex: 0,
    "aria-label": drag.label,
    "aria-valuenow": Math.round(100 * drag.share),
    "aria-valuetext": drag.text,
    // A finger may be about to scroll, so it moves nothing until it taps or slides sideways.
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      down.current = { x: event.clientX, y: event.clientY, moving: event.pointerType !== "touch" };
      if (down.current.moving) move(event);
    },
    onPointerMove(event: PointerEvent) {
      if (!down.current) return;
      const { x, y, moving } = down.current;
      const [across, up] = [Math.abs(event.clientX - x), Math.abs(event.clientY - y)];
      if (moving || across > Math.max(up, TAP_PX)) {
        down.current.moving = true;
        move(event);
      } else if (up > TAP_PX) down.current = null;
    },
    onPointerUp(event: PointerEvent) {
      if (down.current) move(event, down.current.moving ? drag.moveTo : drag.tapOn);
      down.current = null;
    },
    onPointerCancel() {
      down.current = null;
    },
    onKeyDown(event: KeyboardEvent) {
      const steps = KEY_STEPS[event.key];
      if (!steps || event.altKey || event.metaKey) return;
      event.preventDefault();
      drag.stepBy(steps);
    },
  };
}

interface Props<Data> {
  title: string;
  drawing: Drawing<Data>;
  /** The plot is redrawn when one of these values is replaced. */
  data: Data;
  drag?: Drag | undefined;
  children?: ComponentChildren;
}

export function Figure<Data extends object>({ title, drawing, data, drag, children }: Props<Data>) {
  const host = useRef<HTMLDivElement>(null);
  const drawn = useRef<Drawn | null>(null);
  const [width, setWidth] = useState(0);
  const [numbers, setNumbers] = useState(false);
  const { notes } = useContext(Scope);
  function save(as: typeof saveSvg): void {
    const options = drawing.draw(data, drawing.savedWidth ?? SAVED_WIDTH);
    as({ title, options, notes: [...(drawing.notes?.(data) ?? []), ...notes] });
  }

  useLayoutEffect(() => {
    // A hidden view has no width, and keeps the plot that it had.
    const observer = new ResizeObserver(([entry]) =>
      setWidth((last) => Math.floor(entry?.contentRect.width || last)),
    );
    if (host.current) observer.observe(host.current);
    setWidth(host.current?.clientWidth ?? 0);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width < LEAST_WIDTH) return;
    drawn.current = Plot.plot({
      ...drawing.draw(data, width),
      style: { fontSize: "12px", fontFamily: "inherit" },
    });
    drawn.current.setAttribute("aria-hidden", "true");
    host.current?.replaceChildren(drawn.current);
  }, [width, drawing, locale(), ...Object.values(data)]);

  return (
    <figure class="stack tight">
      <figcaption>{title}</figcaption>
      <div ref={host} class="plot" {...{ "aria-label": title, ...useDragging(drag, drawn) }} />
      {children}
      <div class="row tools">
        <Button
          quiet
          aria-label={t("Numbers: {title}", { title })}
          aria-expanded={numbers}
          onClick={() => setNumbers(!numbers)}
        >
          {t("Numbers")}
        </Button>
        <Button quiet aria-label={t("Save SVG: {title}", { title })} onClick={() => save(saveSvg)}>
          {t("Save SVG")}
        </Button>
        <Button quiet aria-label={t("Save PNG: {title}", { title })} onClick={() => save(savePng)}>
          {t("Save PNG")}
        </Button>
      </div>
      {numbers && (
        <div class="numbers">
          <Table caption={title} {...drawing.numbers(data)} />
        </div>
      )}
    </figure>
  );
}
