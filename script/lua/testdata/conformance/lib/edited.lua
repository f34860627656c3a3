return { word = "edited" }
