// Reads a JSON list of [TeX, is it displayed] pairs, and prints the list of their MathML.
import { readFileSync } from "node:fs";
import temml from "temml";

const formulas = JSON.parse(readFileSync(0, "utf8"));
const typeset = ([tex, displayed]) =>
  temml.renderToString(displayed ? `\\displaystyle ${tex}` : tex, { throwOnError: true });
console.log(JSON.stringify(formulas.map(typeset)));
