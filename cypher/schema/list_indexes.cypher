// The names of the indexes that exist. No parameters.
SHOW INDEXES YIELD name
RETURN collect(name) AS names
