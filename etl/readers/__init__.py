"""One module for each format. `etl.formats`, `json_files` and `tables` hold the lists that choose among them."""
