return { word = "second", calls = 0 }
