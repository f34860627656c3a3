print("first ran")
exports.word = require("./second").word
