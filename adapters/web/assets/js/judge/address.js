/** The address that opens Judge as it stands. */

import { Problem } from "../http.js";
import { goalQuery, stipulationOf, USUAL_GOAL } from "./goal.js";
import { writeQuery } from "./setup.js";
import { boardOf, isWhole, questionOf, questionsOf, readingOf } from "./subject.js";

/** @import { Subject } from "./subject.js" */
/** @import { State } from "./types.js" */

/** @type {(state: State) => Record<string, string> | undefined} */
export function queryOf({ subject, goal, sought = goal, search: asked, bottom }) {
  const search = asked?.reachability ? undefined : asked;
  const position = positionQuery(subject);
  const isPosed =
    readingOf(subject)?.stipulation || stipulationOf(goal) !== stipulationOf(USUAL_GOAL);
  return (
    position && {
      ...position,
      ...(search ? { ...goalQuery(sought), solve: "true" } : isPosed && goalQuery(goal)),
      ...(search?.step && { line: `${search.step.moves}` }),
      ...(bottom === "black" && { orientation: bottom }),
    }
  );
}

/**
 * A text that is no board stays out of the address, as a wrong paste may be anything, even a password.
 * @type {(subject: Subject) => Record<string, string> | undefined}
 */
function positionQuery(subject) {
  if (isWhole(subject)) return writeQuery(subject.setup);
  const [board, question] = [boardOf(subject), questionOf(subject)];
  if (board) return { board: JSON.stringify(board) };
  const isBoard =
    question instanceof Problem && question.document.fen && questionsOf(subject).length === 1;
  return isBoard ? { board: subject.text } : undefined;
}
