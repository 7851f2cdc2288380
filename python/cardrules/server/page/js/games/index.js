// One line for each game that has a board, under the referee's name for it, as is its folder.

export * as alfred from "./alfred/index.js";
export * as crazy_eights from "./crazy_eights/index.js";
export * as ezra from "./ezra/index.js";
