const shared = require("lib/second")
let calls = 0

function tally() { return `${shared.word} ${++calls}` }
