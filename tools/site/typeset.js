// Reads a JSON list of formulas in TeX, and prints the list of their MathML.
import { readFileSync } from "node:fs";
import temml from "temml";

function typeset(tex) {
  try {
    return temml.renderToString(tex, { throwOnError: true, wrap: "none" });
  } catch (error) {
    console.error(`The formula ${tex} cannot be typeset. ${error.message}`);
    process.exit(1);
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(typeset)));
