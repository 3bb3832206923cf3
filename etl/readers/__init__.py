"""One module for each format. The lists of them are in `etl.formats`, `json_files` and `tables`."""
