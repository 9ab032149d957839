// spec/dyade/README.md, "Valid positions".

import { demand } from "../errors.mjs";
import { repeated } from "../text.mjs";
import { SIDES, colourOf, cross, neighbours, onBoard } from "./geometry.mjs";
import { formatDyade } from "./notation.mjs";

/**
 * Throws InvalidError unless the position is valid.
 * @param {import("../game.mjs").Readings} readings
 * @param {import("./notation.mjs").Position} position
 */
export function validate(readings, position) {
  for (const side of SIDES) {
    for (const { feet } of position[side]) {
      for (const foot of feet) {
        demand(onBoard(foot), `${foot} is off the board`);
        demand(colourOf(foot) === side, `${foot} is not a ${side} square`);
      }
      demand(neighbours(feet[0]).includes(feet[1]), `${feet[0]} and ${feet[1]} are not diagonal neighbours`);
    }
  }
  const shared = repeated([...position.silver, ...position.black].flatMap((dyade) => dyade.feet));
  demand(!shared, `${shared} holds two feet`);
  for (const dyade of position.silver) {
    const crossing = position.black.find((other) => cross(dyade, other));
    if (crossing) demand(false, `${formatDyade(dyade)} and ${formatDyade(crossing)} cross`);
  }
  demand(position.silver.length + position.black.length > 0, "there is no dyade on the board");
  for (const side of SIDES) {
    demand(position[side].length <= 8, `${side} has more than eight dyades`);
    const gold = position[side].filter((dyade) => dyade.gold).length + Number(position.spare.includes(side));
    demand(
      gold <= 1 || readings["gold-supply"] === "unlimited",
      `${side} has more than one gold dyade, counting its spare`,
    );
  }
}
