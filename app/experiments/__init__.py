"""`experiment`: the methods compared on a labelled corpus."""
