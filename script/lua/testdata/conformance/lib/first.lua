print("first ran")
return { word = require("./second").word }
