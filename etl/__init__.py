"""From files to records, from records to the graph, and from the graph back to files."""
