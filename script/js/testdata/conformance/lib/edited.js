module.exports = { word: "edited" }
