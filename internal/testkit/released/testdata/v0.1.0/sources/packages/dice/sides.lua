return { sides = 6 }
