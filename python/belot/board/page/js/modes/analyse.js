// All four hands open, with a value on every move.

import { setupOf } from "../address.js";
import { ask, recall } from "../api.js";
import { follow, movesOf, placeOf, play } from "../line.js";
import { aboutPanel, roundChooser } from "../parts/about.js";
import { dealButtons, stepper } from "../parts/controls.js";
import { felt } from "../parts/felt.js";
import { movesPanel } from "../parts/moves.js";
import { resultPanel } from "../parts/result.js";
import { strainsPanel } from "../parts/strains.js";
import { openValues, valuesLegend, valuesPanel } from "../parts/values.js";
import { go } from "../router.js";
import { stage } from "../stage.js";

/** The table and its buttons, as a review has them too. */
export const openTable = (state, { scene, values }) => ({
  ...felt(scene, { values: openValues(values), next: movesOf(state)[placeOf(state)], onMove: (move) => go(play(state, move)) }),
  controls: [stepper(state), dealButtons(state, scene), valuesLegend(scene)],
});

export async function analyse(state, loading) {
  const [moment, strains] = await Promise.all([
    ask("open/moment", state, loading),
    recall("open/strains", setupOf(state), loading),
  ]);
  return () => {
    const panels = [
      strainsPanel(strains, (calls) => go(follow(state, calls))),
      movesPanel(state, moment.moves),
      resultPanel(moment.scene.result) ?? valuesPanel(moment, (move) => go(play(state, move))),
    ];
    stage({ ...openTable(state, moment), lead: [roundChooser(state), panels, aboutPanel(state)] });
  };
}
