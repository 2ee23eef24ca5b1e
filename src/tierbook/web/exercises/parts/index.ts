/** The kinds of part, each under the `kind` that its Python class gives the page. */

export { Choice as choice } from "./choice.ts";
export { Explanation as explanation } from "./explanation.ts";
export { Paper as paper } from "./paper.ts";
export { Prediction as prediction } from "./prediction.ts";
export { Program as program } from "./program.ts";
