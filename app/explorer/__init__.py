"""`explore`: a local page over the graph. The page itself is in data/."""
