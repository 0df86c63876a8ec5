// The graph of a round's value: one point before each move, and one at the end.

import { el, note, panel, svg } from "./dom.js";
import { words } from "./language.js";
import { signed } from "./notation.js";

const LEAST_SCALE = 10;

/**
 * `values` are North-South's, and `at` is the index of the one to show. A click calls `onJump` with
 * an index. Each of the `marks` is `{at, seat, button}`. North-South's go below the line and
 * East-West's above, which is where their mistakes move it.
 */
export function graphPanel({ values, calls }, at, marks, onJump) {
  const last = values.length - 1;
  if (last === 0) return null;
  const scale = Math.max(LEAST_SCALE, ...values.map(Math.abs));
  const along = (index) => `${(100 * index) / last}%`;
  const down = (value) => `${50 - (50 * value) / scale}%`;
  const line = values.map((value, index) => `${index},${-value}`).join(" ");

  const tricks = Array.from({ length: Math.ceil((last - calls) / 4) }, (_, trick) => calls + 4 * trick);
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onJump(Math.round((last * (clientX - left)) / width));
  };
  const plot = el(
    "div.plot",
    { onclick, role: "img", "aria-label": `${words.graph}: ${values.map((value) => signed(value)).join(", ")}` },
    tricks.map((start, trick) => el("span.trick", { "--x": along(start) }, trick + 1)),
    svg(
      "svg",
      { viewBox: `0 ${-scale} ${last} ${2 * scale}`, preserveAspectRatio: "none" },
      svg("polygon", { points: `0,0 ${line} ${last},0` }),
      svg("polyline", { points: line }),
    ),
    el("span.now", { "--x": along(at), "--y": down(values[at]) }),
  );
  const mark = ({ at: index, seat, button }) => {
    const value = (values[index] + values[index + 1]) / 2;
    return el("div.mark", { "--x": along(index + 0.5), "--y": down(value), is: { below: "NS".includes(seat) } }, button);
  };
  const axis = el("div.axis", [`${words.teams.NS} +${scale}`, "0", `${words.teams.EW} +${scale}`].map((text) => el("span", text)));
  return panel("graph", `${words.graph}: ${signed(values[at])}`, el("div.chart", axis, el("div.area", plot, marks.map(mark))), note(words.graphLegend));
}
