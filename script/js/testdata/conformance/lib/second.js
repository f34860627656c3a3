module.exports = { word: "second", calls: 0 }
